package org.stridelab.runtime.view;

import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.gamepad.GamepadView;
import org.stridelab.runtime.locomotion.TeleportView;
import org.stridelab.runtime.panels.Digits;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.LiveTrial;

/** All that is seen of the way in which a trial's participant travels, and of their hands if a gamepad steers them. */
final class TravelAids {
    private final TeleportMarks teleportMarks;
    private final @Nullable CartView cart;
    private final @Nullable Gauge gauge;
    private final @Nullable GamepadHandsView gamepadHands;
    private final @Nullable ClimbingHolds holds;
    private final double feathering;

    TravelAids(Course course, Settings settings, Signs signs, Digits digits, Phrases phrases) {
        String technique = settings.choice(Catalogue.TECHNIQUE);
        teleportMarks = new TeleportMarks(settings);
        cart = technique.equals("cart") ? new CartView() : null;
        gauge = technique.equals("arm-swing") && settings.flag("arm-swing.gauge")
                ? new Gauge(settings, signs, digits, phrases)
                : null;
        gamepadHands = GamepadHands.isChosen(settings) ? new GamepadHandsView(signs, phrases) : null;
        holds = settings.flag("climb.enabled") && gamepadHands == null ? new ClimbingHolds(course) : null;
        feathering = settings.number("vignette.feathering");
    }

    /** {@code ahead} is at the eyes, and level. {@code atStand} says that the docking task is before them. */
    void draw(LiveTrial trial, Tracking tracking, Matrix4fc ahead, Vector3fc eye, boolean atStand, Scene scene) {
        TeleportView teleport = trial.travel().teleport().orElse(null);
        GamepadView pad = trial.gamepad();
        if (teleport != null) {
            teleportMarks.draw(teleport, eye, trial.isPaused() || trial.isOver(), scene);
        }
        if (holds != null) {
            holds.draw(eye, scene);
        }
        if (cart != null && !atStand) {
            cart.draw(trial, tracking, scene);
        }
        if (trial.isPaused()) {
            return;
        }
        scene.narrow(trial.travel().aperture(), feathering);
        if (gauge != null && !atStand) {
            gauge.draw(trial, ahead, scene);
        }
        if (gamepadHands != null && pad != null) {
            gamepadHands.draw(pad, atStand || scene.reachables().count() > 0, ahead, scene);
        }
    }
}
