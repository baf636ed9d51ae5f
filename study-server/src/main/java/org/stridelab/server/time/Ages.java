package org.stridelab.server.time;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.springframework.stereotype.Component;

/**
 * Tells how old a heartbeat, a link, a lock or a login is. Their stamps are by a clock that all servers share and that
 * never goes back: it is the time of day, plus however far that has been set back. A clock that is set forward looks
 * the same as a computer that has slept, so that counts as time.
 */
@Component
public record Ages(LabClock clock) {
    /** What lasts no longer than this is renewed by a station, and gets the time for that after a leap forward. */
    private static final Duration BRIEF = Duration.ofSeconds(30);

    /** The stamp for this moment. */
    public OffsetDateTime now() {
        return clock.reading().steady().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    }

    /** A stamp that lies in the future is not recent: nobody knows how old it is. */
    public boolean isWithin(Duration age, OffsetDateTime stamp) {
        return isWithin(age, stamp, clock.reading())
                || (age.compareTo(BRIEF) <= 0 && isWithin(age, stamp, clock.withoutLeapIn(age)));
    }

    /** How far the time of day has been set back in all. Of a time that was noted with less, the difference is too much. */
    public Duration setBack() {
        return clock.reading().ahead();
    }

    public Instant timeOfDay(OffsetDateTime stamp) {
        return stamp.toInstant().minus(clock.reading().ahead());
    }

    public OffsetDateTime stampOf(Instant timeOfDay) {
        return timeOfDay.plus(clock.reading().ahead()).atOffset(ZoneOffset.UTC);
    }

    private static boolean isWithin(Duration age, OffsetDateTime stamp, LabClock.Reading by) {
        Duration since = Duration.between(stamp.toInstant(), by.steady());
        return since.compareTo(age) < 0 && !since.plus(LabClock.MIN_JUMP).isNegative();
    }
}
