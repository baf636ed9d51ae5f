package org.stridelab.runtime.behaviour;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;

/** Pushes the left stick forward, and steers by turning. In flight they look up to rise. */
public record Pushing(Person person, boolean flies, boolean strafes) implements TechniqueBehaviour {
    /** For a technique in which the stick may not lead sideways. */
    public Pushing(Person person, boolean flies) {
        this(person, flies, false);
    }

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        double effort = person.task().effort();
        double tilt = running ? (effort < 0.9 ? effort : 1) : 0;
        sample.setAxis(Channel.LEFT_STICK_X, -tilt * StrictMath.sin(person.asideRad()));
        sample.setAxis(Channel.LEFT_STICK_Y, tilt * StrictMath.cos(person.asideRad()));
    }

    @Override
    public boolean travelsAside() {
        return strafes && !flies;
    }

    @Override
    public Pose hand(Device hand, Pose resting) {
        return new Pose(resting.position(), TechniqueBehaviour.pointing(0, headPitchRad()));
    }

    @Override
    public double headPitchRad() {
        return flies ? Math.max(-1.45, Math.min(1.45, person.task().wantedRiseM() / 3)) : LEVEL_PITCH_RAD;
    }

    @Override
    public double sickening() {
        return 1;
    }
}
