package org.stridelab.runtime.locomotion;

import java.util.List;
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

    /** The names of the values that the provider records in every frame. */
    default List<String> channels() {
        return List.of();
    }

    default double channel(int index) {
        throw new IndexOutOfBoundsException(index);
    }
}
