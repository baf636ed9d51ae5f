package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;

/** People to enrol, as read from a table or a list of codes. */
record Roster(List<Entry> entries, Problems problems) {
    /** {@code contact} holds the columns that identify or reach a person, and {@code details} the others. */
    record Entry(int line, ParticipantCode code, Map<String, String> details, Map<String, String> contact) {}

    static final int MOST_BYTES = 2 << 20;
    static final int MOST_ENTRIES = 5000;

    /** In order of preference. */
    private static final List<String> CODE_HEADINGS = List.of(
            "code",
            "participant code",
            "participant",
            "participant id",
            "participant no",
            "participant number",
            "ppid",
            "pid",
            "subject code",
            "subject id",
            "subject",
            "id");

    private static final Pattern SUMMARY =
            Pattern.compile("(?i)((grand |sub)?total|sum|summe|gesamt|mean|average|count):?");
    private static final int LONGEST_HEADING = 200;

    static Roster fromTable(String source, byte[] bytes) {
        Table table = Table.read(source, bytes, new Table.Limits(MOST_BYTES, MOST_ENTRIES, 250_000), CODE_HEADINGS);
        requireSize(source, table.rows().size());
        List<String> headings =
                table.header().cells().stream().map(ContactColumns::withoutMark).toList();
        int codeColumn = CODE_HEADINGS.stream()
                .map(table::column)
                .flatMapToInt(OptionalInt::stream)
                .findFirst()
                .orElseThrow();
        Set<Integer> contactColumns = new HashSet<>();
        for (int column = 0; column < headings.size(); column++) {
            checkHeading(table, headings, column);
            int at = column;
            if (ContactColumns.isContact(
                    table.header().cells().get(at),
                    table.rows().stream().map(row -> row.cells().get(at)))) {
                contactColumns.add(column);
            }
        }
        Roster roster = new Roster(new ArrayList<>(), table.problems());
        for (Table.Row row : table.rows()) {
            Map<String, String> details = new LinkedHashMap<>();
            Map<String, String> contact = new LinkedHashMap<>();
            for (int column = 0; column < headings.size(); column++) {
                if (column != codeColumn && !headings.get(column).isEmpty()) {
                    (contactColumns.contains(column) ? contact : details)
                            .put(headings.get(column), row.cells().get(column));
                }
            }
            roster.add(row.line(), row.cells().get(codeColumn), details, contact);
        }
        return roster;
    }

    /** One code on each line. */
    static Roster fromLines(String source, String text) {
        List<String> lines = text.lines().map(Table::trim).toList();
        requireSize(source, (int) lines.stream().filter(line -> !line.isEmpty()).count());
        Roster roster = new Roster(new ArrayList<>(), new Problems(source));
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).matches(".*[,;].*")) {
                roster.problems.add(i + 1, "", "put one code on each line");
            } else if (!lines.get(i).isEmpty()) {
                roster.add(i + 1, lines.get(i), Map.of(), Map.of());
            }
        }
        return roster;
    }

    List<String> exportedColumns() {
        return entries.stream()
                .limit(1)
                .flatMap(entry -> entry.details().keySet().stream())
                .toList();
    }

    List<String> contactColumns() {
        return entries.stream()
                .limit(1)
                .flatMap(entry -> entry.contact().keySet().stream())
                .toList();
    }

    private void add(int line, String code, Map<String, String> details, Map<String, String> contact) {
        if (SUMMARY.matcher(code).matches()) {
            problems.add(
                    line, "", Wording.quote(code) + " looks like a summary row and not a participant; delete the row");
        }
        try {
            entries.add(new Entry(line, new ParticipantCode(code), details, contact));
        } catch (IllegalArgumentException e) {
            problems.add(line, "", String.valueOf(e.getMessage()));
        }
    }

    private static void checkHeading(Table table, List<String> headings, int column) {
        String heading = headings.get(column);
        if (heading.isEmpty()
                && table.rows().stream()
                        .anyMatch(row -> !row.cells().get(column).isEmpty())) {
            table.problems().add(table.header().line(), "column " + (column + 1), "has values but no heading");
        } else if (heading.length() > LONGEST_HEADING) {
            table.problems()
                    .add(
                            table.header().line(),
                            "column " + (column + 1),
                            "a heading has at most " + LONGEST_HEADING + " characters");
        } else if (!heading.isEmpty() && headings.stream().limit(column).anyMatch(heading::equalsIgnoreCase)) {
            table.problems().add(table.header().line(), "", "the column " + Wording.quote(heading) + " stands twice");
        }
    }

    private static void requireSize(String source, int entries) {
        if (entries == 0 || entries > MOST_ENTRIES) {
            throw new BadInputException(
                    source,
                    entries == 0
                            ? "there are no participants in it"
                            : "there are more than the limit of " + MOST_ENTRIES + " participants in it");
        }
    }
}
