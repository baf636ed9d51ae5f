package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.tables.Table;

/**
 * What the preview page shows of a roster.
 *
 * @param codeColumn -1 until one is chosen
 * @param rows the first ones, and every later one that has a problem
 */
record RosterPreview(
        Table.Origin origin,
        int headerLine,
        List<RosterFile.Column> columns,
        int codeColumn,
        boolean hasChangedCodes,
        List<String> notes,
        List<Problem> problems,
        int size,
        List<Row> rows) {
    record Row(int line, List<String> cells, boolean hasProblem) {}

    private static final int FIRST_ROWS = 100;

    static RosterPreview of(RosterFile file, List<Problem> problems) {
        Table table = file.table();
        Set<Integer> troubled = problems.stream().map(Problem::line).collect(Collectors.toSet());
        List<Row> rows = new ArrayList<>();
        for (Table.Row row : table.rows()) {
            if (rows.size() < FIRST_ROWS || troubled.contains(row.line())) {
                rows.add(new Row(row.line(), row.cells(), troubled.contains(row.line())));
            }
        }
        return new RosterPreview(
                table.origin(),
                table.header().line(),
                file.columns(),
                file.codeColumn().orElse(-1),
                file.hasChangedCodes(),
                file.notes(),
                problems,
                table.rows().size(),
                rows);
    }
}
