package org.stridelab.runtime.session;

import java.time.Duration;
import java.time.Instant;

/**
 * A reading of the server's clock, tied to the monotonic one so that a jump of the station's clock shows at once.
 *
 * @param errorNanos half the round trip, since the server may have read its clock at any moment of it
 */
public record ServerTime(Instant time, long atNanos, long errorNanos) {
    /** Two clocks drift apart by no more than one part in this many. */
    private static final long DRIFT = 10_000;

    public static ServerTime of(Instant time, long sentNanos, long answeredNanos) {
        long half = (answeredNanos - sentNanos) / 2;
        return new ServerTime(time, sentNanos + half, half);
    }

    /** For a reply that may have been long in coming, and whose time was read as it left. */
    public static ServerTime atEnd(Instant time, long sentNanos, long answeredNanos) {
        return new ServerTime(time, answeredNanos, answeredNanos - sentNanos);
    }

    Instant at(long nanos) {
        return time.plusNanos(nanos - atNanos);
    }

    /** The more exact of the two. If both cannot be true, the server's clock was set, and the newer holds. */
    ServerTime orBetter(ServerTime newer) {
        long errorByNow = errorNanos + (newer.atNanos - atNanos) / DRIFT;
        Duration apart = Duration.between(at(newer.atNanos), newer.time).abs();
        boolean agree = apart.compareTo(Duration.ofNanos(errorByNow + newer.errorNanos)) <= 0;
        return agree && errorByNow < newer.errorNanos ? this : newer;
    }
}
