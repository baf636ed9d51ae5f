package org.stridelab.runtime.behaviour;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.locomotion.Landing;

/** Where a simulated participant wants to go in a task, and what their hands do there. The technique's behaviour gets them there.
 * Of a side task's behaviour, only {@link #think}, {@link #presses} and {@link #pulls} are used. */
public interface TaskBehaviour {
    /** Whether it is time to come to a stand, given how fast {@link TechniqueBehaviour#brakingMps2} lets them. */
    boolean wantsToStand();

    /** Called in every tick, before they move. */
    default void think(boolean travelling, double nowS) {}

    /** The direction in the world to travel in; NaN for any. */
    default double wantedYaw() {
        return Double.NaN;
    }

    /** The direction in the world to face while they stand; NaN for any. */
    default double facingYaw() {
        return Double.NaN;
    }

    /** The place in the world that they keep looking at on their way, where their technique lets them; null for none. */
    default @Nullable Vector3dc watches() {
        return null;
    }

    /** From 0 to 1. */
    default double effort() {
        return 1;
    }

    /** How much higher they want to be, if they can fly. */
    default double wantedRiseM() {
        return 0;
    }

    /** Where in the world to put their head by a real step; null for the middle of their room. */
    default @Nullable Vector3dc stepTo() {
        return null;
    }

    /** Where to teleport to next, about this far away; one of the anchors, if any are given. Null for nowhere. */
    default @Nullable Vector3dc nextHop(double hopM, List<Landing> anchors, boolean firstTry) {
        return null;
    }

    /** Whether a teleport to there would bring them on. */
    default boolean leadsOn(Landing landing) {
        return true;
    }

    /** Hears that they wait for the technique, and are not stuck. */
    default void bide() {}

    /** Which answer they give to one of the task's questions; both count from 0. */
    default int answer(int question) {
        return 0;
    }

    /** Whether they press A or B. */
    default boolean presses(Channel button, double nowS) {
        return false;
    }

    /** Whether they pull a hand's trigger or grip. */
    default boolean pulls(Channel axis) {
        return false;
    }

    /** The place in the world at which their better hand points while they stand, or with a gamepad their head; null for none. */
    default @Nullable Vector3dc pointsAt() {
        return null;
    }

    /** Their better hand's pose in tracking space, or null to leave it at rest. It is not {@code free} while they travel. */
    default @Nullable Pose hand(boolean free, double nowS, Pose rest) {
        return null;
    }

    /** Whether that hand grips. */
    default boolean grips() {
        return false;
    }

    /** Whether they need their hands just now, and so switch a gamepad to them. */
    default boolean needsHands() {
        return false;
    }

    /** Works the gamepad while it steers the hands. */
    default void steerHands(GamepadView pad, double dt, InputSample sample) {}
}
