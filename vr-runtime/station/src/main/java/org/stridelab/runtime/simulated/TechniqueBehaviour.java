package org.stridelab.runtime.simulated;

import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.locomotion.TravelView;
import org.stridelab.runtime.trial.TrialView;

/** How a simulated participant works one kind of technique. */
interface TechniqueBehaviour {
    double LEVEL_PITCH_RAD = -0.1;

    /** Sets this tick's triggers, grips and sticks, which start at rest. {@code running} is false while they want to stand. */
    void act(boolean running, double dt, InputSample sample);

    /** A hand's pose in the frame of the torso, given the one that it has at rest or in a swing. */
    default Pose hand(Device hand, Pose resting) {
        return resting;
    }

    default boolean swingsArms() {
        return false;
    }

    /** How far the head bobs each way in a full swing. */
    default double bobM() {
        return 0.012;
    }

    /** Whether turning the body steers just now. */
    default boolean steersByTurning() {
        return true;
    }

    default double headPitchRad() {
        return LEVEL_PITCH_RAD;
    }

    /** The manner that a technique's descriptor asks for. */
    static TechniqueBehaviour of(
            TrialView view, TravelView travel, Navigator navigator, Traits traits, SeededRandom random) {
        return switch (travel.technique().gesture()) {
            case SWING_ARMS -> new Jogging(false);
            case STEP_IN_PLACE -> new Jogging(true);
            case PUSH_STICK -> new Pushing(view, navigator);
            case DRIVE -> new Driving(view, travel, navigator);
            case POINT -> new Pointing(view, travel.teleport().orElseThrow(), navigator, traits, random);
            case PULL_HAND_OVER_HAND -> new Pulling(false, navigator, traits);
            case PULL_BOTH_HANDS -> new Pulling(true, navigator, traits);
        };
    }

    /** Whose stick they turn with, where that is on. */
    default Device turningHand() {
        return Device.RIGHT_HAND;
    }
}
