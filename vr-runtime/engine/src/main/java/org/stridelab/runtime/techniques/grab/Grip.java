package org.stridelab.runtime.techniques.grab;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.Stick;

/** One hand's grip on the air, and how far the hand has moved in tracking space since the last tick. */
final class Grip {
    private final Device hand;
    private final Vector3d position = new Vector3d();
    private final Vector3d previous = new Vector3d();
    private int ticks;

    /** A grip that has held something moves nothing until it is opened. */
    private boolean spent;

    Grip(Device hand) {
        this.hand = hand;
    }

    void update(InputFrame input, boolean busy) {
        boolean squeezing = input.axis(hand.grip()) > Stick.PUSHED;
        spent = squeezing && (spent || busy);
        ticks = squeezing && !spent && input.isTracked(hand) && input.isTracked(Device.HEAD) ? ticks + 1 : 0;
        previous.set(position);
        input.position(hand, position);
        if (ticks <= 1) {
            previous.set(position);
        }
    }

    void rearm() {
        ticks = 0;
    }

    /** For how long it has gripped; 0 while it does not. */
    int ticks() {
        return ticks;
    }

    Vector3dc position() {
        return position;
    }

    /** In a grip's first tick, this is where the hand is. */
    Vector3dc previous() {
        return previous;
    }
}
