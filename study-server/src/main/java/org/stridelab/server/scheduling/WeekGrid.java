package org.stridelab.server.scheduling;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a week out by the clock on the wall, in rows of five minutes. Classes carry the places, as the CSP bars styles. */
record WeekGrid(List<Integer> hours, List<Day> days) {
    /**
     * @param kind the classes that say what it is
     * @param link null for what the viewer may not open
     */
    record Entry(
            Span span,
            String kind,
            String title,
            String remark,
            String station,
            String study,
            @Nullable String link) {}

    record Placed(Entry entry, String place) {}

    /** Entries that overlap, and so share the day's width. Their places count from the group's top. */
    record Group(String place, List<Placed> entries) {}

    /** {@code now} is the place of the present moment, on the day that has it. */
    record Day(LocalDate date, List<Group> groups, @Nullable String now) {}

    private record Rows(Entry entry, int from, int to) {}

    private static final int ROW_MINUTES = 5;
    private static final int HOUR = 60 / ROW_MINUTES;
    private static final int MIDNIGHT = 24 * HOUR;
    /** The room that one line of text needs. */
    private static final int FEWEST_ROWS = 4;

    private static final int OPENS = 8;
    private static final int CLOSES = 18;

    static WeekGrid of(LocalDate monday, List<Entry> entries, ZoneId zone, Instant now) {
        Map<LocalDate, List<Rows>> week = new TreeMap<>();
        monday.datesUntil(monday.plusWeeks(1)).forEach(date -> week.put(date, rowsOn(date, entries, zone)));
        List<Rows> all = week.values().stream().flatMap(List::stream).toList();
        int first = all.stream().mapToInt(rows -> rows.from() / HOUR).reduce(OPENS, Math::min);
        int end = all.stream().mapToInt(rows -> (rows.to() + HOUR - 1) / HOUR).reduce(CLOSES, Math::max);
        int present = rowOf(now, zone);
        boolean shown = present >= first * HOUR && present < end * HOUR;
        List<Day> days = new ArrayList<>();
        week.forEach((date, rows) -> days.add(new Day(
                date,
                groups(rows, first * HOUR),
                shown && date.equals(LocalDate.ofInstant(now, zone)) ? place(present - first * HOUR, 1) : null)));
        return new WeekGrid(IntStream.range(first, end).boxed().toList(), days);
    }

    /** What runs past midnight shows on both days. */
    private static List<Rows> rowsOn(LocalDate date, List<Entry> entries, ZoneId zone) {
        Span day = Span.ofDays(date, date, zone);
        List<Rows> found = new ArrayList<>();
        for (Entry entry : entries) {
            Span span = entry.span();
            if (span.overlaps(day)) {
                int start = span.start().isAfter(day.start()) ? rowOf(span.start(), zone) : 0;
                int end = span.end().isBefore(day.end()) ? rowOf(span.end(), zone) : MIDNIGHT;
                int from = Math.min(start, MIDNIGHT - FEWEST_ROWS);
                found.add(new Rows(entry, from, Math.max(end, from + FEWEST_ROWS)));
            }
        }
        found.sort(Comparator.comparingInt(Rows::from));
        return found;
    }

    private static List<Group> groups(List<Rows> sorted, int top) {
        List<Group> groups = new ArrayList<>();
        int next = 0;
        while (next < sorted.size()) {
            int from = sorted.get(next).from();
            int to = from + 1;
            List<Placed> members = new ArrayList<>();
            for (; next < sorted.size() && sorted.get(next).from() < to; next++) {
                Rows rows = sorted.get(next);
                members.add(new Placed(rows.entry(), place(rows.from() - from, rows.to() - rows.from())));
                to = Math.max(to, rows.to());
            }
            groups.add(new Group(place(from - top, to - from), members));
        }
        return groups;
    }

    private static int rowOf(Instant time, ZoneId zone) {
        return LocalTime.ofInstant(time, zone).toSecondOfDay() / 60 / ROW_MINUTES;
    }

    private static String place(int from, int rows) {
        return "placed at-h" + from / HOUR + " at-r" + from % HOUR + " for-h" + rows / HOUR + " for-r" + rows % HOUR;
    }
}
