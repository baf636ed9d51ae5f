package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Sight;

/** All that is seen of a lap. */
final class LapLook implements Look {
    private static final float OPEN_SIGN_S = 2.5f;
    private static final float CURTAIN_M = 8.1f;
    private static final int CURTAIN = Colours.tint(0xF0503C, 0.2);
    private static final int BAR = Colours.tint(0xF0503C, 0.9);

    private final Parkour lap;
    private final CoinsView coins;
    private final DockingStand stand;
    private final TableView table;
    private final Scoreboard scoreboard;
    private final Assets.@Nullable Runner robot;
    private final List<Matrix4f> banners;
    private final Picture closedSign;
    private final Picture zoneSign;
    private final Picture openSign;
    private float openS;

    LapLook(Parkour lap, Assets assets) {
        this.lap = lap;
        Course course = lap.course();
        coins = new CoinsView(course);
        stand = new DockingStand(lap.options().docking(), assets);
        table = new TableView(assets);
        scoreboard = new Scoreboard(lap, assets);
        robot = lap.pacer() == null
                ? null
                : assets.runners().apply(lap.options().pacer().rig());
        banners = course.banners().stream()
                .map(banner ->
                        Props.standOn(course.road().pointAt(banner.alongM()).toRight(banner.rightM()), new Matrix4f()))
                .toList();
        closedSign = assets.label("run.closed", 0.8f);
        zoneSign = assets.label("run.zone", 0.11f);
        openSign = assets.label("run.open", 0.11f);
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        DockingTask docking = lap.docking();
        PaceKeeping pacer = lap.pacer();
        PracticeTable practice = lap.table();
        coins.draw(lap, sight.eye(), sight.timeS(), scene);
        if (docking != null && lap.isBannerClosed()) {
            drawClosed(docking.isUp(), scene);
        }
        if (robot != null && pacer != null) {
            robot.draw(pacer.alongM(sight.shareOfTick()), sight.isStill() ? 0 : sight.elapsedS(), sight.eye(), scene);
        }
        if (docking != null) {
            stand.draw(docking, sight.eye(), scene);
        }
        if (practice != null) {
            table.draw(practice, sight.body(), scene);
        }
        openS = docking != null && docking.phase() == DockingTask.Phase.FINISHED ? openS + sight.elapsedS() : 0;
        drawSigns(sight, docking, scene);
    }

    private void drawSigns(Sight sight, @Nullable DockingTask docking, Scene scene) {
        boolean arriving = docking != null && docking.phase() == DockingTask.Phase.ARRIVING;
        if (sight.showsSigns() && (arriving || (openS > 0 && openS < OPEN_SIGN_S))) {
            scene.show(Scene.Layer.GLASS, arriving ? zoneSign : openSign, sight.ahead())
                    .translate(0, -0.15f, -1.3f);
        }
        // At the stand the figures would hang in the target.
        if (sight.showsSigns() && !sight.isAtWork() && scene.reachableCount() == 0) {
            scoreboard.draw(sight.ahead(), scene);
        }
    }

    private void drawClosed(boolean docking, Scene scene) {
        Matrix4f foot = banners.get(lap.stage());
        float widthM = (float) lap.course().widthM(lap.course().banners().get(lap.stage())) - 1;
        scene.add(Scene.Layer.GLASS, Props.BLOCK, BAR)
                .set(foot)
                .translate(0, 0.1f, 0)
                .scale(widthM, 0.2f, 0.06f);
        // Nobody docks against a red curtain, wherever in the zone they stopped.
        if (!docking) {
            scene.add(Scene.Layer.GLASS, Props.BLOCK, CURTAIN)
                    .set(foot)
                    .translate(0, CURTAIN_M / 2, 0)
                    .scale(widthM, CURTAIN_M, 0.02f);
            scene.show(Scene.Layer.GLASS, closedSign, foot).translate(0, 3.6f, 0.1f);
        }
    }
}
