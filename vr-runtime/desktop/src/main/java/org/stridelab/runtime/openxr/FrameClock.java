package org.stridelab.runtime.openxr;

import java.util.function.LongSupplier;

/**
 * One monotonic clock: the runtime's display times, carried on by the computer's clock while there are none. Runtimes have given
 * times that were negative or years ahead, so one that strays from the computer's clock is not believed.
 */
final class FrameClock {
    private static final long MAX_DRIFT_NANOS = 1_000_000_000;

    private final LongSupplier computer;
    private long nanos;
    private long readAt;
    private long runtimeOffset;
    private long runtimeLead;
    private boolean onRuntime;

    FrameClock(LongSupplier computer) {
        this.computer = computer;
        readAt = computer.getAsLong();
        nanos = readAt;
    }

    long at(long displayTime) {
        long reading = computer.getAsLong();
        if (!onRuntime || Math.abs((double) displayTime - reading - runtimeLead) > MAX_DRIFT_NANOS) {
            runtimeOffset = now() - displayTime;
            runtimeLead = displayTime - reading;
            onRuntime = true;
        }
        readAt = reading;
        nanos = Math.max(nanos, displayTime + runtimeOffset);
        return nanos;
    }

    long now() {
        long reading = computer.getAsLong();
        nanos += reading - readAt;
        readAt = reading;
        onRuntime = false;
        return nanos;
    }
}
