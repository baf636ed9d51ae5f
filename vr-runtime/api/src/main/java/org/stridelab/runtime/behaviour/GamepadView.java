package org.stridelab.runtime.behaviour;

import org.joml.Vector3dc;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;

/** Gamepad hands, for those who only look. */
public interface GamepadView {
    /** Whether the sticks move the hands just now, and not the body. */
    boolean steersHands();

    /** The ground under the space in which they move, in the world, with -z forward. */
    Pose frame();

    /** A hand's place in that frame. */
    Vector3dc position(Device hand);
}
