package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;

/** People to enrol, as read from a table or a list of codes. */
record Roster(List<Entry> entries, Problems problems) {
    /** {@code contact} holds the columns that identify or reach a person, and {@code details} the others. */
    record Entry(int line, ParticipantCode code, Map<String, String> details, Map<String, String> contact) {}

    static final int MAX_BYTES = 2 << 20;
    static final int MAX_ENTRIES = 5000;

    private static final Pattern SUMMARY =
            Pattern.compile("(?i)((grand |sub)?total|sum|summe|gesamt|mean|average|count):?");

    /** One code on each line. */
    static Roster fromLines(String source, String text) {
        List<String> lines = text.lines().map(TypedText::trim).toList();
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
        return List.copyOf(entries.get(0).details().keySet());
    }

    List<String> contactColumns() {
        return entries.isEmpty()
                ? List.of()
                : List.copyOf(entries.get(0).contact().keySet());
    }

    void add(int line, String code, Map<String, String> details, Map<String, String> contact) {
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

    static void requireSize(String source, int entries) {
        if (entries == 0 || entries > MAX_ENTRIES) {
            throw new BadInputException(
                    source,
                    entries == 0
                            ? "there are no participants in it"
                            : "there are more than the limit of " + MAX_ENTRIES + " participants in it");
        }
    }
}
