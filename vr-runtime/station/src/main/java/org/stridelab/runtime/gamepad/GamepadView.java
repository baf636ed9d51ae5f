package org.stridelab.runtime.gamepad;

import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** Gamepad hands, for those who only look. */
public interface GamepadView {
    /** Whether the sticks move the hands just now, and not the body. */
    boolean steersHands();

    ReachBox box();

    /** A hand's place in the box. */
    Vector3dc position(Device hand);

    /** The last tick's input, with the hands as poses in tracking space; null before the first. */
    @Nullable
    InputFrame input();

    /** The same without garbage: the frame holds only until the next tick. */
    default @Nullable InputFrame borrowInput() {
        return input();
    }
}
