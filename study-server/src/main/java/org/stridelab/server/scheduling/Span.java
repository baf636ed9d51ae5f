package org.stridelab.server.scheduling;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.stridelab.server.queries.Sql;

/** A stretch of time without its last instant, so one booking may start as another ends. */
record Span(Instant start, Instant end) {
    static Span of(Instant start, Duration length) {
        return new Span(start, start.plus(length));
    }

    /** From the first moment of one day to the last of another. */
    static Span ofDays(LocalDate first, LocalDate last, ZoneId zone) {
        return new Span(
                first.atStartOfDay(zone).toInstant(),
                last.plusDays(1).atStartOfDay(zone).toInstant());
    }

    static Span read(ResultSet row, String start, String end) throws SQLException {
        return new Span(Sql.instant(row, start), Sql.instant(row, end));
    }

    boolean overlaps(Span other) {
        return start.isBefore(other.end) && other.start.isBefore(end);
    }

    public long minutes() {
        return Duration.between(start, end).toMinutes();
    }
}
