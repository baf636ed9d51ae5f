package org.stridelab.runtime.locomotion;

import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** What a {@link Technique} can see and do in one ninetieth of a second. Walls, banners and gravity apply to whatever it does. */
public interface Tick {
    /** A tick's length. */
    double SECONDS = Ticks.SECONDS_EACH;

    /** Head, hands and buttons, in tracking space. */
    InputFrame input();

    /** Where the participant is in the world. */
    BodyView body();

    /** Whether a hand has an object in it, such as the T. */
    boolean isHolding(Device hand);

    /** Travels at this speed for this tick, along the head's level direction. */
    void moveForward(double speedMps);

    /** Travels at this velocity in the world for this tick. Calls add up, to at most 100 m/s. A vertical part suspends gravity. */
    void move(double xMps, double yMps, double zMps);

    /** Turns under the head; positive is to the left. */
    void turn(double radians);

    /** Sets one of the descriptor's channels, which keeps its value until it is set again. It is stored to 0.0001, and is missing before that and after NaN. */
    void record(String channel, double value);

    /** Adds an event of the type {@code technique}, with this name as its cause. A tick can have four. */
    void note(String name);
}
