package org.stridelab.runtime.simulated;

import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.trial.TrialView;

/** Pushes the left stick forward, and steers by turning. In flight they look up to clear a gap or a wall. */
record Pushing(TrialView view, Navigator navigator) implements TechniqueBehaviour {
    @Override
    public void act(boolean running, double dt, InputSample sample) {
        sample.setAxis(Channel.LEFT_STICK_Y, running ? (navigator.effort() < 0.9 ? navigator.effort() : 1) : 0);
    }

    @Override
    public Pose hand(Device hand, Pose resting) {
        return new Pose(resting.position(), SimulatedBody.pointing(0, headPitchRad()));
    }

    @Override
    public double headPitchRad() {
        if (!view.settings().flag("continuous.fly")) {
            return LEVEL_PITCH_RAD;
        }
        Course course = view.parkour().course();
        double alongM = view.parkour().place().alongM();
        double aboveM =
                view.body().groundPoint().y() - course.road().pointAt(alongM).y();
        double neededM = course.walls().stream()
                .filter(wall -> wall.alongM() + wall.depthM() > alongM && wall.alongM() < alongM + 8)
                .mapToDouble(wall -> wall.heightM() + 0.5)
                .max()
                .orElse(
                        course.road().pieceAt(alongM).gap()
                                        || course.road().pieceAt(alongM + 3).gap()
                                ? 1
                                : -0.3);
        return Math.max(-0.5, Math.min(0.8, (neededM - aboveM) / 3));
    }
}
