package org.stridelab.server.scheduling;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Slots of one length, one after another between two times of day, on some days of the week. */
record SlotSeries(
        LocalDate first,
        LocalDate last,
        Set<DayOfWeek> days,
        LocalTime from,
        LocalTime to,
        Duration length,
        Duration gap) {
    private static final int MAX_DAYS = 366;

    /** The slots that the form asks for and that have not begun. Whatever is wrong is noted in the fields. */
    static List<Span> read(Fields fields, LabTime time) {
        SlotSeries series = new SlotSeries(
                fields.date("first"),
                fields.date("last"),
                Stream.of(DayOfWeek.values())
                        .filter(day -> fields.has(day.name()))
                        .collect(Collectors.toSet()),
                fields.time("from"),
                fields.time("to"),
                fields.length(),
                Duration.ofMinutes(fields.number("gap", 0, Fields.LONGEST_MINUTES)));
        if (fields.isSound()) {
            series.check(fields);
        }
        if (!fields.isSound()) {
            return List.of();
        }
        List<Span> ahead = series.spans(time.zone()).stream()
                .filter(span -> span.start().isAfter(time.now()))
                .toList();
        if (ahead.isEmpty()) {
            fields.refuse("last", "All these slots would be in the past.");
        } else if (ahead.size() > Slots.MAX_AHEAD) {
            fields.refuse("last", Slots.tooMany(ahead.size()));
        }
        return ahead;
    }

    private void check(Fields fields) {
        if (last.isBefore(first) || !last.isBefore(first.plusDays(MAX_DAYS))) {
            fields.refuse("last", "The last day must be the first day, or up to a year after it.");
        } else if (dates().findAny().isEmpty()) {
            fields.refuse("days", "Tick a day of the week that comes up between the first day and the last.");
        }
        if (Duration.between(from, to).compareTo(length) < 0) {
            fields.refuse(
                    "to", "No slot of " + length.toMinutes() + " minutes fits between " + from + " and " + to + ".");
        }
    }

    private Stream<LocalDate> dates() {
        return first.datesUntil(last.plusDays(1)).filter(date -> days.contains(date.getDayOfWeek()));
    }

    /** Steps in elapsed time, so on the night of a clock change slots neither overlap nor fall into the missing hour. */
    private List<Span> spans(ZoneId zone) {
        return dates().flatMap(date -> {
                    Instant end = date.atTime(to)
                            .atZone(zone)
                            .withLaterOffsetAtOverlap()
                            .toInstant();
                    return Stream.iterate(
                            Span.of(date.atTime(from).atZone(zone).toInstant(), length),
                            span -> !span.end().isAfter(end),
                            span -> Span.of(span.end().plus(gap), length));
                })
                .toList();
    }
}
