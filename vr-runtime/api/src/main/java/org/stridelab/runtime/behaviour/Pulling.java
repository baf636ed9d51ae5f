package org.stridelab.runtime.behaviour;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;

/** Grips ahead and pulls back, with each hand in turn or with both at once. */
public final class Pulling implements TechniqueBehaviour {
    private final boolean together;
    private final Person person;
    private final double strokeM;
    private final double tempoHz;

    /** From 0 to 1; the right hand pulls in the first half. */
    private double phase = 0.5;

    private double raised;
    private double vigour = 1;
    private boolean pulling;

    public Pulling(boolean together, Person person) {
        Traits traits = person.traits();
        this.together = together;
        this.person = person;
        strokeM = 0.5 + 0.8 * traits.reachM();
        tempoHz = traits.tempoHz() * (together ? 1.15 : 0.9);
    }

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        raised += ((running ? 1 : 0) - raised) * dt / 0.15;
        vigour += (Math.min(1, person.task().effort()) - vigour) * dt / 0.5;
        phase = (phase + tempoHz * dt) % 1;
        pulling = running && raised > 0.9;
        for (Device hand : Device.HANDS) {
            sample.setAxis(hand.grip(), pulling && phaseOf(hand) < 0.5 ? 1 : 0);
        }
    }

    @Override
    public Pose hand(Device hand, Pose resting) {
        double reachM = strokeM * vigour * (1 + StrictMath.cos(2 * Math.PI * phaseOf(hand))) / 2;
        Vector3dc rest = resting.position();
        Vector3d stroke = Rotations.yaw(person.asideRad()).transform(new Vector3d(0, 0, 0.08 - reachM));
        return resting.toward(new Pose(stroke.add(rest.x(), rest.y() + 0.15, 0), resting.orientation()), raised);
    }

    @Override
    public boolean travelsAside() {
        return !together;
    }

    /** With both hands on it, the world turns along with the body. */
    @Override
    public boolean steersByTurning() {
        return !together || !pulling || (phase > 0.4 && phase < 0.9);
    }

    private double phaseOf(Device hand) {
        return together || hand == Device.RIGHT_HAND ? phase : (phase + 0.5) % 1;
    }
}
