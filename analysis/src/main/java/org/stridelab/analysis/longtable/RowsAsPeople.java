package org.stridelab.analysis.longtable;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** Gives a table that has a row for each person, and no codes, a column of them. */
final class RowsAsPeople {
    private static final Pattern PERSON = Pattern.compile(
            "(participant|subject|subj|person|proband|teilnehmer|user|vpn?|pp?)?(id|code|no|nr|number|name)?");

    private RowsAsPeople() {}

    static boolean isMeant(Table table, Request request) {
        return List.of(Request.USUAL_PARTICIPANT, Request.NO_PARTICIPANT).contains(request.participant())
                && table.column(request.participant()).isEmpty();
    }

    static Table numbered(Table table, Request request) {
        if (request.participant().equals(Request.USUAL_PARTICIPANT)) {
            refuseRepeatedPeople(table, request);
        }
        table.note("No column says whose a row is, so each row is taken for another person.");
        List<Table.Row> rows = table.rows();
        return table.rearranged(
                Stream.concat(table.headings().stream(), Stream.of(request.participant()))
                        .toList(),
                IntStream.range(0, rows.size()).mapToObj(at -> {
                    int line = rows.get(at).line();
                    boolean shared = at > 0 && rows.get(at - 1).line() == line;
                    String code = "line " + line + (shared ? ", value " + (at + 1) : "");
                    return new Table.Row(
                            line,
                            Stream.concat(rows.get(at).cells().stream(), Stream.of(code))
                                    .toList());
                }));
    }

    /** Several rows of one person would count as several people, and make any difference look certain. */
    private static void refuseRepeatedPeople(Table table, Request request) {
        List<Integer> groups = request.between().stream()
                .flatMap(name -> table.column(name).stream().boxed())
                .toList();
        for (int at = 0; at < table.headings().size(); at++) {
            String heading = table.heading(at);
            String plain = Table.plainHeading(heading);
            if (groups.contains(at) || plain.equals(Table.plainHeading(request.value()))) {
                continue;
            }
            int column = at;
            Map<String, List<Table.Row>> byValue = table.rows().stream()
                    .filter(row -> !Table.isMissing(row.cell(column)))
                    .collect(Collectors.groupingBy(row -> row.cell(column)));
            long repeated =
                    byValue.values().stream().filter(rows -> rows.size() > 1).count();
            boolean named = !plain.isEmpty() && PERSON.matcher(plain).matches();
            boolean withinGroups = !groups.isEmpty()
                    && 2 * repeated > byValue.size()
                    && byValue.size() > combinations(table.rows(), groups)
                    && byValue.values().stream().allMatch(rows -> combinations(rows, groups) == 1);
            if ((named && repeated > 0) || withinGroups) {
                throw table.refusal("there is no column \"participant\". If " + Wording.quote(heading)
                        + " says whose a row is, give --participant " + Wording.quote(heading)
                        + "; if each row is another person, give --participant "
                        + Request.NO_PARTICIPANT);
            }
        }
    }

    private static long combinations(List<Table.Row> rows, List<Integer> columns) {
        return rows.stream()
                .map(row -> columns.stream().map(row::cell).toList())
                .distinct()
                .count();
    }
}
