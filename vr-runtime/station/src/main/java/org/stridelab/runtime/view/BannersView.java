package org.stridelab.runtime.view;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Gate;
import org.stridelab.runtime.scenery.Props;
import org.stridelab.runtime.scenery.Scenery;

/** The names on the banners, and the curtain across one that is closed. */
final class BannersView {
    private static final float SIGHT_M = 300;
    /** Each name is a draw of its own. */
    private static final int MOST_NAMES = 12;

    private static final int CURTAIN = Colours.tint(0xF0503C, 0.2);
    private static final int BAR = Colours.tint(0xF0503C, 0.9);

    private record Placed(Matrix4fc foot, float widthM, Picture name) {}

    private final List<Placed> banners = new ArrayList<>();
    private final Picture closed;

    BannersView(Course course, Signs signs, Phrases phrases) {
        for (Course.Banner banner : course.banners()) {
            Gate gate = Gate.of(course, banner);
            banners.add(new Placed(
                    Scenery.standOn(gate.foot(), new Matrix4f()),
                    (float) gate.widthM(),
                    signs.lettering(banner.name(), 13.5f, 2.2f)));
        }
        closed = signs.label(phrases.say("run.closed"), 0.8f);
    }

    void draw(ParkourView parkour, Vector3fc eye, Scene scene) {
        int drawn = 0;
        for (int step = 0; step < banners.size() && drawn < MOST_NAMES; step++) {
            Placed banner = banners.get((Math.max(0, parkour.stage() - 1) + step) % banners.size());
            float distanceM = eye.distance(
                    banner.foot().m30(), banner.foot().m31(), banner.foot().m32());
            if (distanceM < SIGHT_M) {
                drawName(banner, distanceM, scene);
                drawn++;
            }
        }
        if (parkour.isBannerClosed()) {
            Placed banner = banners.get(parkour.stage());
            float heightM = Gate.HEIGHT_M - Gate.BANNER_HEIGHT_M;

            scene.add(Scene.Layer.GLASS, Props.BLOCK, BAR)
                    .set(banner.foot())
                    .translate(0, 0.1f, 0)
                    .scale(banner.widthM() - 1, 0.2f, 0.06f);
            // Nobody docks against a red curtain, wherever in the zone they stopped.
            if (!DockingStand.isUp(parkour.docking().orElseThrow())) {
                scene.add(Scene.Layer.GLASS, Props.BLOCK, CURTAIN)
                        .set(banner.foot())
                        .translate(0, heightM / 2, 0)
                        .scale(banner.widthM() - 1, heightM, 0.02f);
                scene.add(Scene.Layer.GLASS, closed, Colours.UNTINTED)
                        .set(banner.foot())
                        .translate(0, 3.6f, 0.1f);
            }
        }
    }

    /** Far letters stand off their banner and fade with it, since depth is coarse there. */
    private static void drawName(Placed banner, float distanceM, Scene scene) {
        int tint = Colours.tint(Colours.WHITE, 4 * (1 - distanceM / SIGHT_M));
        for (int side = 0; side < 2; side++) {
            scene.add(Scene.Layer.GLASS, banner.name(), tint)
                    .set(banner.foot())
                    .rotateY((float) Math.PI * side)
                    .translate(
                            0,
                            Gate.HEIGHT_M - Gate.BANNER_HEIGHT_M / 2,
                            Gate.BANNER_DEPTH_M / 2 + 0.02f + distanceM / 1000);
        }
    }
}
