package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.docking.Workplace;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.Digits;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.LiveTrial;

/** All that is seen of one trial. It is made on any thread, since that paints its signs, and then used on the frame loop's. */
public final class RunView {
    private static final float OPEN_SIGN_S = 2.5f;

    private final Landscape landscape;
    private final Viewpoint viewpoint = new Viewpoint();
    private final CoinsView coins;
    private final BannersView banners;
    private final DockingStand stand;
    private final TableView table;
    private final TravelAids aids;
    private final LeggedFigures figures;
    private final Scoreboard scoreboard;
    private final Digits digits;
    private final Picture disc;
    private final Picture zoneSign;
    private final Picture openSign;
    private final Vector3f eye = new Vector3f();
    private final Matrix4f ahead = new Matrix4f();
    private final Matrix4f place = new Matrix4f();
    private double timeS;
    private float aheadYaw = Float.NaN;
    private float openS;

    public RunView(Course course, Landscape landscape, Settings settings, PanelPainter painter) {
        this(course, landscape, settings, painter, Rigs.builtIn());
    }

    /** The same, with the rigs of a plug-in folder. */
    public RunView(Course course, Landscape landscape, Settings stored, PanelPainter painter, Rigs rigs) {
        Settings settings = Catalogue.builtIn().complete(stored);
        this.landscape = landscape;
        Signs signs = new Signs(painter.typeface());
        Phrases phrases = painter.phrases();
        digits = new Digits(signs);
        coins = new CoinsView(course);
        banners = new BannersView(course, signs, phrases);
        stand = new DockingStand(settings, signs, digits, phrases);
        scoreboard = new Scoreboard(course, settings, signs, digits, phrases);
        table = new TableView(signs, phrases);
        aids = new TravelAids(course, settings, signs, digits, phrases);
        figures = new LeggedFigures(course, settings, rigs);
        disc = signs.disc();
        zoneSign = signs.label(phrases.say("run.zone"), 0.11f);
        openSign = signs.label(phrases.say("run.open"), 0.11f);
    }

    /** {@code countdown} is the number to show, or 0. */
    public void draw(LiveTrial trial, Tracking tracking, int countdown, Scene scene) {
        draw(trial, tracking, countdown, true, scene);
        scene.veil(viewpoint.darkness());
    }

    /** The same without the blink at a leap, in which a replay could be paused. From outside, no signs follow the head. */
    public void drawReplay(LiveTrial trial, Tracking tracking, boolean fromOutside, Scene scene) {
        draw(trial, tracking, 0, !fromOutside, scene);
    }

    private void draw(LiveTrial trial, Tracking tracking, int countdown, boolean withFigures, Scene scene) {
        timeS += tracking.elapsedS();
        viewpoint.follow(trial, tracking, countdown > 0);
        scene.setWorld(landscape, viewpoint.rig());
        lookAhead(tracking);
        ParkourView parkour = trial.view().parkour();
        coins.draw(parkour, eye, timeS, scene);
        banners.draw(parkour, eye, scene);
        figures.draw(trial, tracking, eye, scene);
        DockingView docking = parkour.docking().orElse(null);
        if (docking != null) {
            stand.draw(docking, trial.rig().ticks(), eye, scene);
        }
        Workplace practice = parkour.table();
        if (practice != null) {
            table.draw(practice, trial.view().body(), scene);
        }
        aids.draw(trial, tracking, ahead, eye, isAtStand(trial, docking), scene);
        openS = docking != null && docking.phase() == DockingView.Phase.FINISHED ? openS + tracking.elapsedS() : 0;
        if (countdown > 0) {
            scene.add(Scene.Layer.FRONT, disc, Colours.UNTINTED)
                    .set(place.set(ahead).translate(0, 0, -1.5f))
                    .scale(0.42f);
            digits.number(countdown).draw(scene, Scene.Layer.FRONT, place, 0, 0.3f);
        } else if (withFigures && !trial.isPaused()) {
            drawFigures(trial, docking, scene);
        }
    }

    private void drawFigures(LiveTrial trial, @Nullable DockingView docking, Scene scene) {
        boolean arriving = docking != null && docking.phase() == DockingView.Phase.ARRIVING;
        if (arriving || (openS > 0 && openS < OPEN_SIGN_S)) {
            scene.add(Scene.Layer.GLASS, arriving ? zoneSign : openSign, Colours.UNTINTED)
                    .set(ahead)
                    .translate(0, -0.15f, -1.3f);
        }
        // At the stand the figures would hang in the target.
        if (!isAtStand(trial, docking) && scene.reachables().count() == 0) {
            scoreboard.draw(trial, ahead, scene);
        }
    }

    private static boolean isAtStand(LiveTrial trial, @Nullable DockingView docking) {
        return docking != null
                && DockingStand.isUp(docking)
                && docking.panel().position().distance(trial.view().body().groundPoint()) <= 2.5;
    }

    /** What is fixed to the head is hard to read, so this turns after it with some ease. */
    private void lookAhead(Tracking tracking) {
        float yaw = tracking.headYaw();
        aheadYaw = Float.isNaN(aheadYaw) || tracking.has(Tracking.Signal.RECENTRED)
                ? yaw
                : aheadYaw
                        + (float) Math.IEEEremainder(yaw - aheadYaw, 2 * Math.PI)
                                * Math.min(1, 6 * tracking.elapsedS());
        ahead.set(viewpoint.rig())
                .translate(tracking.pose(Device.HEAD).getTranslation(eye))
                .rotateY(aheadYaw)
                .getTranslation(eye);
    }
}
