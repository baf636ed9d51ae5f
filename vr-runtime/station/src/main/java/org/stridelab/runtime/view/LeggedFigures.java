package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.parkour.Pace;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.LiveTrial;

/** A trial's pacer, and the participant's own legs. */
final class LeggedFigures {
    private final @Nullable PacerView pacer;
    private final @Nullable OwnLegsView ownLegs;
    private final Matrix4f head = new Matrix4f();

    LeggedFigures(Course course, Settings settings, Rigs rigs) {
        boolean adjusting = settings.flag("legs.dynamicAdjustment");
        pacer = rigs.ofPacer(settings)
                .map(rig -> new PacerView(rig, course, adjusting))
                .orElse(null);
        ownLegs = rigs.ofOwnLegs(settings)
                .map(rig -> new OwnLegsView(rig, course, adjusting))
                .orElse(null);
    }

    void draw(LiveTrial trial, Tracking tracking, Vector3fc eye, Scene scene) {
        ParkourView parkour = trial.view().parkour();
        Pace pace = parkour.pacer();
        float elapsedS = trial.isPaused() || trial.isOver() ? 0 : tracking.elapsedS();
        if (pacer != null && pace != null) {
            pacer.draw(pace.alongM(trial.rig().shareAt(tracking.nanos())), elapsedS, eye, scene);
        }
        if (ownLegs != null) {
            BodyView body = trial.view().body();
            ownLegs.draw(
                    body,
                    parkour.place().alongM(),
                    scene.rig().mul(tracking.pose(Device.HEAD), head),
                    (float) body.scale(),
                    tracking.elapsedS(),
                    scene);
        }
    }
}
