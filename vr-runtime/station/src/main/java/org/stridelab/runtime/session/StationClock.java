package org.stridelab.runtime.session;

import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Dated;

/** The server's clock as last heard, counted on by a monotonic one. Setting the station's own clock changes only the offset. */
public final class StationClock {
    /** Tells a computer that has slept from one whose clock was set: either makes the time of day leap past the monotonic clock. */
    public interface SleepDetector {
        /** How long it has slept, unseen by the monotonic clock, since it was last asked. The time of day has leapt this far ahead. */
        long nanosIn(long leapNanos);
    }

    /** A moment, as records store it. */
    public record Reading(Instant at, @Nullable Double clockOffsetS) implements Dated {}

    /** Anything less is the two clocks' coarseness. */
    private static final long MIN_LEAP_NANOS = 500_000_000;

    private final Clock own;
    private final SleepDetector sleepDetector;
    private long ownMillis;
    private long readAtNanos;
    private long sleptNanos;
    private @Nullable ServerTime server;

    public StationClock(Clock own, SleepDetector sleepDetector) {
        this.own = own;
        this.sleepDetector = sleepDetector;
        ownMillis = own.millis();
        readAtNanos = System.nanoTime();
    }

    /** A monotonic clock that runs on while the computer sleeps. */
    public long nanos() {
        return sleptNanos() + System.nanoTime();
    }

    /** How much sleep {@link System#nanoTime} has missed so far. It makes no garbage, since each frame asks. */
    synchronized long sleptNanos() {
        long millis = own.millis();
        long nanos = System.nanoTime();
        long leapNanos = (millis - ownMillis) * 1_000_000 - (nanos - readAtNanos);
        ownMillis = millis;
        readAtNanos = nanos;
        if (Math.abs(leapNanos) >= MIN_LEAP_NANOS) {
            long slept = sleepDetector.nanosIn(leapNanos);
            sleptNanos += slept >= MIN_LEAP_NANOS ? slept : 0;
        }
        return sleptNanos;
    }

    /** Takes a reading of the server's clock that is tied to {@link #nanos}. */
    public synchronized void hear(ServerTime heard) {
        server = server == null ? heard : server.orBetter(heard);
    }

    public synchronized Reading now() {
        if (server == null) {
            return new Reading(own.instant(), null);
        }
        long serversMillis = server.at(nanos()).toEpochMilli();
        return new Reading(Instant.ofEpochMilli(ownMillis), (ownMillis - serversMillis) / 1000.0);
    }
}
