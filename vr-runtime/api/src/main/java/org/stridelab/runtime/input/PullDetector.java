package org.stridelab.runtime.input;

import org.stridelab.protocols.recording.Channel;

/** Tells the tick in which a trigger or a grip is pulled. It must be nearly let go before it counts again, so a trembling finger pulls once. */
public final class PullDetector {
    private static final double PULLED = 0.6;
    private static final double RELEASED = 0.3;

    private final Channel axis;
    // One that is already held at the start, or after a pause, was pulled for something else.
    private boolean held = true;

    public PullDetector(Channel axis) {
        this.axis = axis;
    }

    public boolean pulled(InputFrame input) {
        boolean before = held;
        held = input.axis(axis) > (before ? RELEASED : PULLED);
        return held && !before;
    }

    public void rearm() {
        held = true;
    }
}
