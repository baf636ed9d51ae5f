package org.stridelab.runtime.station;

import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Dated;

/** The server's clock as last heard, counted on by a monotonic one. Setting the station's own clock changes only the offset. */
final class StationClock {
    /** A moment, as records store it. */
    record Reading(Instant at, @Nullable Double clockOffsetS) implements Dated {}

    /** Anything less is the two clocks' coarseness. */
    private static final long LEAST_LEAP_NANOS = 500_000_000;

    private final InstantSource own;
    private final SleepDetector sleepDetector;
    private long ownMillis;
    private long readAtNanos;
    private long sleptNanos;
    private @Nullable ServerTime server;

    StationClock(InstantSource own) {
        this(own, SleepDetector.ofThisComputer());
    }

    StationClock(InstantSource own, SleepDetector sleepDetector) {
        this.own = own;
        this.sleepDetector = sleepDetector;
        ownMillis = own.millis();
        readAtNanos = System.nanoTime();
    }

    /** A monotonic clock that runs on while the computer sleeps. */
    long nanos() {
        return sleptNanos() + System.nanoTime();
    }

    /** How much sleep {@link System#nanoTime} has missed so far. It makes no garbage, since each frame asks. */
    synchronized long sleptNanos() {
        long millis = own.millis();
        long nanos = System.nanoTime();
        long leapNanos = TimeUnit.MILLISECONDS.toNanos(millis - ownMillis) - (nanos - readAtNanos);
        ownMillis = millis;
        readAtNanos = nanos;
        if (Math.abs(leapNanos) >= LEAST_LEAP_NANOS) {
            long slept = sleepDetector.nanosIn(leapNanos);
            sleptNanos += slept >= LEAST_LEAP_NANOS ? slept : 0;
        }
        return sleptNanos;
    }

    /** Takes a reading of the server's clock that is tied to {@link #nanos}. */
    synchronized void hear(ServerTime heard) {
        server = server == null ? heard : server.orBetter(heard);
    }

    synchronized Reading now() {
        if (server == null) {
            return new Reading(own.instant(), null);
        }
        long serversMillis = server.at(nanos()).toEpochMilli();
        return new Reading(Instant.ofEpochMilli(ownMillis), (ownMillis - serversMillis) / 1000.0);
    }
}
