package org.stridelab.runtime.view;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Gate;

/** The names on a course's banners. */
final class BannersView {
    private static final float SIGHT_M = 300;
    /** Each name is a draw of its own. */
    private static final int MAX_NAMES = 12;

    private record Placed(Matrix4fc foot, Picture name) {}

    private final List<Placed> banners = new ArrayList<>();

    BannersView(Course course, Signs signs) {
        for (Course.Banner banner : course.banners()) {
            Gate gate = Gate.of(course, banner);
            banners.add(new Placed(
                    Props.standOn(gate.foot(), new Matrix4f()), signs.lettering(banner.name(), 13.5f, 2.2f)));
        }
    }

    void draw(int stage, Vector3fc eye, Scene scene) {
        int drawn = 0;
        for (int step = 0; step < banners.size() && drawn < MAX_NAMES; step++) {
            Placed banner = banners.get((Math.max(0, stage - 1) + step) % banners.size());
            float distanceM = eye.distance(
                    banner.foot().m30(), banner.foot().m31(), banner.foot().m32());
            if (distanceM < SIGHT_M) {
                drawName(banner, distanceM, scene);
                drawn++;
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
