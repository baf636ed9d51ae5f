package org.stridelab.analysis.longtable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** Where the columns of a request are in a table. Factors go by the names that the request gave them. */
final class ChosenColumns {
    private static final int MAX_LISTED = 40;

    private final Table table;
    private final int participant;
    private final int value;
    private final Map<String, Integer> factors = new LinkedHashMap<>();
    private final Map<Integer, List<String>> where = new LinkedHashMap<>();
    private final Map<Integer, String> roles = new HashMap<>();

    /** Refuses the table if a column is missing, or has two roles. */
    ChosenColumns(Table table, Request request) {
        this.table = table;
        int before = table.problems().count();
        participant = claim(request.participant(), "--participant");
        value = claim(request.value(), "--value");
        request.between().forEach(name -> factors.put(name, claim(name, "--between")));
        request.within().forEach(name -> factors.put(name, claim(name, "--within")));
        request.where()
                .forEach((name, values) -> where.computeIfAbsent(
                                find(table, name, "--where"), column -> new ArrayList<>())
                        .addAll(values));
        if (table.problems().count() > before) {
            throw table.problems().toException();
        }
    }

    private int claim(String heading, String option) {
        int column = find(table, heading, option);
        String earlier = column < 0 ? null : roles.put(column, option);
        if (earlier != null) {
            table.problems()
                    .add(
                            0,
                            "",
                            "the column " + Wording.quote(heading) + " is named by " + earlier + " and again by "
                                    + option);
        }
        return column;
    }

    /** A heading's column, or -1 and a problem that says what the option could name instead. */
    static int find(Table table, String heading, String option) {
        List<String> headings = table.header().cells();
        // The very heading wins over others that differ from it only in case or punctuation.
        OptionalInt found = Collections.frequency(headings, heading) == 1
                ? OptionalInt.of(headings.indexOf(heading))
                : table.column(heading);
        if (found.isEmpty()) {
            table.problems()
                    .add(
                            table.header().line(),
                            "",
                            "there is no column " + Wording.quote(heading) + "; give " + option + " one of "
                                    + list(headings));
        }
        return found.orElse(-1);
    }

    static String list(Collection<String> texts) {
        return texts.stream().limit(MAX_LISTED).map(Wording::quote).collect(Collectors.joining(", "))
                + (texts.size() > MAX_LISTED ? ", ..." : "");
    }

    OptionalInt exactly(String heading) {
        return IntStream.of(table.header().cells().indexOf(heading))
                .filter(column -> column >= 0)
                .findFirst();
    }

    /** A column that the request neither analyses nor selects rows by. */
    OptionalInt unnamed(String heading) {
        return exactly(heading).stream()
                .filter(column -> !hasRole(column) && !where.containsKey(column))
                .findFirst();
    }

    boolean hasRole(int column) {
        return roles.containsKey(column);
    }

    String heading(int column) {
        return table.heading(column);
    }

    int participant() {
        return participant;
    }

    int value() {
        return value;
    }

    Map<String, Integer> factors() {
        return factors;
    }

    Map<Integer, List<String>> where() {
        return where;
    }
}
