package org.stridelab.protocols.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.stridelab.protocols.tables.RawTable.Line;

/** R's write.table puts a name before each row and no heading above it; write.csv and pandas put an empty heading. */
final class RowNames {
    private static final Pattern ROW_NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern COUNTER = Pattern.compile("|n|nr|no|num|number|id|index|row|lfdnr");

    private RowNames() {}

    static void passOver(RawTable table) {
        List<Line> rows = table.rows;

        boolean headed = table.header.cell(0).isEmpty();
        if (rows.isEmpty()
                || !(headed || hasOneCellMore(table))
                || rows.stream().map(row -> row.cell(0)).distinct().count() < rows.size()) {
            return;
        }
        boolean numbered =
                rows.stream().allMatch(row -> ROW_NUMBER.matcher(row.cell(0)).matches());
        if (!headed) {
            // Whoever quotes the headings leaves no separator unquoted, so the cell too many is no slip.
            boolean certain = table.dialect.quotesHeadings() && !table.isFromSpreadsheet(rows.get(0));
            if (!certain && !numbered) {
                return;
            }
            if (!certain) {
                requireEvidence(table);
            }
            List<String> headings = new ArrayList<>(table.header.cells());
            headings.add(0, "");
            table.header = new Line(table.header.number(), headings, table.header.fields() + 1);
        }
        // Names, or numbers with no other column of codes beside them, may be all that says whose row it is.
        if (numbered && (!headed || hasCodesNext(table))) {
            table.header = withoutFirst(table.header);
            rows.replaceAll(RowNames::withoutFirst);
            table.notes.add("The number before each row has no heading, and was passed over as a row name.");
        } else if (!headed) {
            table.notes.add("The first cell of each row was read as a row name, in a column without a heading.");
        }
    }

    private static boolean hasOneCellMore(RawTable table) {
        int width = table.width();
        return table.rows.stream().anyMatch(row -> row.cells().size() > width)
                && table.rows.stream()
                        .allMatch(row -> table.isFromSpreadsheet(row)
                                ? row.cells().size() == width + 1
                                : row.fields() == table.header.fields() + 1
                                        && row.cells().size() <= width + 1);
    }

    /** The other readings are a last column without a heading, and a comma in a value of every row. */
    private static void requireEvidence(RawTable table) {
        Line first = table.rows.get(0);
        boolean commaIsNoDecimal = table.dialect.separator() != ','
                || first.cells().stream().anyMatch(cell -> Cell.of(cell) == Cell.NUMBER && cell.contains("."));
        if (COUNTER.matcher(Table.plainHeading(table.header.cell(0))).matches()
                || !(hasCodesNext(table) || (commaIsNoDecimal && !table.isFromSpreadsheet(first)))) {
            throw table.refusal(
                    table.header,
                    "every row has one cell more than the header. If the first is a row name from R, put a heading"
                            + " before the others; if the last is a column, give it a heading; and put a value that"
                            + " holds the separator in quotes");
        }
    }

    private static boolean hasCodesNext(RawTable table) {
        return RawTable.holdsOnly(table.rows, 1, Cell.CODE);
    }

    private static Line withoutFirst(Line line) {
        List<String> cells = line.cells();
        return new Line(line.number(), PackedCells.of(cells.subList(1, cells.size())), line.fields() - 1);
    }
}
