package org.stridelab.runtime.locomotion;

import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** Turns input into transformations, which it may queue only while the mediator has it moving. */
interface LocomotionProvider {
    void update(InputFrame input, MovableBody body, LocomotionMediator mediator);

    /** Input was interrupted: forget what it was, so that the gap is not taken for motion. */
    void rearm();

    /** The body was put somewhere else: forget its motion. */
    void halt();

    /** Lower priorities are applied first. */
    default int priority() {
        return 0;
    }

    /** Asked in each tick while the provider is preparing. */
    default boolean canStartMoving() {
        return true;
    }

    default void onStart() {}

    default void onEnd() {}

    /** A closed banner has stopped the body. */
    default void onBlocked() {}

    /** Whether gravity and jumping are off just now. */
    default boolean suspendsGravity() {
        return false;
    }

    /** Whether a hand's stick is taken just now, so that it must not turn. */
    default boolean usesStick(Device hand) {
        return false;
    }

    /** The trial begins, or the tracking space was recentred: the participant looks the way that they call forward. */
    default void faceForward(MovableBody body) {}

    /** Where forward travel goes, in the world. */
    default double headingYaw(MovableBody body) {
        return body.gazeYaw();
    }

    /** One of the values that the technique's descriptor names. */
    default double channel(int index) {
        throw new IndexOutOfBoundsException(index);
    }

    /** Whether that channel has a value to record. */
    default boolean isSet(int index) {
        return true;
    }
}
