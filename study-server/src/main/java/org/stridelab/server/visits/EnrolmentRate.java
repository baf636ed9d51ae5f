package org.stridelab.server.visits;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Counts the last hour's enrolments by where they came from. It is in memory only, so that no address is stored. */
final class EnrolmentRate {
    private record Counted(String origin, long atNanos) {}

    private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

    private final Deque<Counted> recent = new ArrayDeque<>();

    /** Counts one more, unless there have been {@code most} already. */
    synchronized boolean admits(String origin, int most, long nowNanos) {
        while (!recent.isEmpty() && nowNanos - recent.getFirst().atNanos() >= HOUR_NANOS) {
            recent.removeFirst();
        }
        return recent.stream().filter(one -> one.origin().equals(origin)).count() < most
                && recent.add(new Counted(origin, nowNanos));
    }
}
