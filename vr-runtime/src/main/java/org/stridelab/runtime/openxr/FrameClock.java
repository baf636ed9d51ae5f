package org.stridelab.runtime.openxr;

/** One monotonic clock: the runtime's display times while it gives any, carried on by the computer's in between. */
final class FrameClock {
    private long nanos = System.nanoTime();
    private long readAt = nanos;
    private long runtimeOffset;
    private boolean onRuntime;

    long at(long displayTime) {
        if (!onRuntime) {
            runtimeOffset = now() - displayTime;
            onRuntime = true;
        }
        readAt = System.nanoTime();
        nanos = Math.max(nanos, displayTime + runtimeOffset);
        return nanos;
    }

    long now() {
        long reading = System.nanoTime();
        nanos += reading - readAt;
        readAt = reading;
        onRuntime = false;
        return nanos;
    }
}
