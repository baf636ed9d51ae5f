package org.stridelab.server.scheduling;

import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.LabZone;

/** The lab's time zone, and times as its clocks show them. */
@Component
class LabTime implements LabZone {
    private record Reading(Optional<ZoneId> chosen, Instant at) {}

    /** The zone is asked for in every table row, and another server may change it. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE, d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter SHORT_DAY = DateTimeFormatter.ofPattern("EEE d MMM uuuu", Locale.ENGLISH);

    private final Sql sql;
    private final Clock clock;
    private volatile @Nullable Reading last;
    private final Audit audit;

    LabTime(Sql sql, Clock clock, Audit audit) {
        this.sql = sql;
        this.clock = clock;
        this.audit = audit;
    }

    /** The zones that are named after places, UTC, and the server's own. */
    static List<String> zones() {
        String places = "(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*";
        return Stream.concat(
                        ZoneId.getAvailableZoneIds().stream().filter(id -> id.matches(places)),
                        Stream.of("UTC", ZoneId.systemDefault().getId()))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public ZoneId zone() {
        return chosen().orElseGet(ZoneId::systemDefault);
    }

    public boolean isChosen() {
        return chosen().isPresent();
    }

    @Transactional
    void choose(Edit edit) {
        String stored = sql.find(String.class, "select coalesce(time_zone, '') from lab for update")
                .orElseThrow();
        ZoneId zone = ZoneId.of(edit.onto(stored));
        if (!zone.getId().equals(stored)) {
            sql.update("update lab set time_zone = ?", zone.getId());
            audit.record("Set the lab's time zone to " + zone.getId());
        }
        last = new Reading(Optional.of(zone), clock.instant());
    }

    public Instant now() {
        return clock.instant();
    }

    public LocalDate today() {
        return dateOf(now());
    }

    public LocalDate dateOf(Instant time) {
        return LocalDate.ofInstant(time, zone());
    }

    /** Such as 09:30. In the hour that a clock change repeats, the zone's short name tells the two apart. */
    public String clock(Instant time) {
        ZonedDateTime local = time.atZone(zone());
        boolean twice = local.getZone()
                        .getRules()
                        .getValidOffsets(local.toLocalDateTime())
                        .size()
                > 1;
        return CLOCK.format(local)
                + (twice
                        ? " " + DateTimeFormatter.ofPattern("z", Locale.ENGLISH).format(local)
                        : "");
    }

    public String hours(Span span) {
        return clock(span.start()) + "–" + clock(span.end());
    }

    public String day(LocalDate date) {
        return DAY.format(date);
    }

    public String shortDay(LocalDate date) {
        return SHORT_DAY.format(date);
    }

    public String weekday(DayOfWeek day) {
        return day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
    }

    public String moment(Instant time) {
        return shortDay(dateOf(time)) + ", " + clock(time);
    }

    public String when(Span span) {
        return shortDay(dateOf(span.start())) + ", " + hours(span);
    }

    private Optional<ZoneId> chosen() {
        Reading reading = last;
        Instant now = clock.instant();
        if (reading == null || Duration.between(reading.at(), now).abs().compareTo(FRESH) > 0) {
            reading = new Reading(
                    sql.find(String.class, "select time_zone from lab where time_zone is not null")
                            .map(ZoneId::of),
                    now);
            last = reading;
        }
        return reading.chosen();
    }
}
