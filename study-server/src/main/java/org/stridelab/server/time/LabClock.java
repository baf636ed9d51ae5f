package org.stridelab.server.time;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.Database;

/**
 * The time of day by the database's clock, which all servers share. It is read every second, and carried on in between
 * by the processor's own count, which nobody can set.
 */
@Component
class LabClock extends Clock {
    /** {@code ahead} is how far the database's clock has been set back in all. */
    record Reading(Instant time, Duration ahead, long atNanos) {
        Instant timeOfDay() {
            return time.plusNanos(System.nanoTime() - atNanos);
        }

        Instant steady() {
            return timeOfDay().plus(ahead);
        }
    }

    /** Less than this is drift, or two servers' readings of the same moment. */
    static final Duration MIN_JUMP = Duration.ofSeconds(2);

    private static final Duration MIN_ERROR = Duration.ofMillis(100);
    private static final Duration NOTED_EVERY = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(LabClock.class);

    private final Sql sql;
    private volatile Reading reading;
    private volatile Reading beforeLeap;
    private volatile long leapedAtNanos;

    LabClock(Sql sql) {
        this.sql = sql;
        reading = read(null);
        beforeLeap = reading;
        leapedAtNanos = System.nanoTime();
    }

    Reading reading() {
        return reading;
    }

    /** The clock as it would stand, had it not been set forward within this time. */
    Reading withoutLeapIn(Duration time) {
        return System.nanoTime() - leapedAtNanos < time.toNanos() ? beforeLeap : reading;
    }

    @Scheduled(fixedDelay = 1000)
    void follow() {
        try {
            Reading next = read(reading);
            if (next.steady().isAfter(reading.steady().plus(MIN_JUMP))) {
                beforeLeap = reading;
                leapedAtNanos = System.nanoTime();
            }
            reading = next;
        } catch (DataAccessException e) {
            LOG.debug("The clock runs on by itself while the database is away", e);
        }
    }

    private Reading read(@Nullable Reading last) {
        record Row(Instant moment, long aheadMs, Instant reached) {}
        long askedAtNanos = System.nanoTime();
        String query = "select current_timestamp as moment, ahead_ms as aheadMs,"
                + " coalesce(reached, current_timestamp - interval '1' day) as reached from lab_clock";
        Row row = sql.find(Row.class, query).orElseThrow();
        Reading fresh = new Reading(row.moment(), Duration.ofMillis(row.aheadMs()), System.nanoTime());
        Duration error = MIN_ERROR.plusNanos(fresh.atNanos() - askedAtNanos);
        Instant least = last == null || row.reached().isAfter(last.steady()) ? row.reached() : last.steady();
        Duration setBack = Duration.between(fresh.steady(), least);
        if (setBack.compareTo(MIN_JUMP.plus(error)) > 0) {
            // Of several servers that notice it, the first one's word holds.
            sql.update(
                    "update lab_clock set ahead_ms = ahead_ms + ? where ahead_ms = ?",
                    setBack.plus(last == null ? NOTED_EVERY : Duration.ZERO).toMillis(),
                    row.aheadMs());
            return read(last);
        }
        if (row.reached().plus(NOTED_EVERY).isBefore(fresh.steady())) {
            sql.update(Database.MAY_BE_LOST + "update lab_clock set reached = ?", fresh.steady());
        }
        return last != null
                        && last.ahead().equals(fresh.ahead())
                        && Duration.between(last.timeOfDay(), fresh.timeOfDay())
                                        .abs()
                                        .compareTo(error)
                                < 0
                ? last
                : fresh;
    }

    /** As exact as the databases keep it. */
    @Override
    public Instant instant() {
        return reading.timeOfDay().truncatedTo(ChronoUnit.MICROS);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("the lab's clock is in UTC");
    }
}
