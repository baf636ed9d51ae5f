package org.stridelab.protocols.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stridelab.protocols.tables.RawTable.Line;

/** Survey tools and trackers put further rows below the headings: the questions, their own ids, or units. */
final class HeaderRows {
    private static final int MOST = 3;
    private static final int LONGEST_QUESTION = 2000;
    private static final Pattern IMPORT_ID = Pattern.compile("\\{\\W{0,4}ImportId", Pattern.CASE_INSENSITIVE);
    private static final Pattern UNIT = Pattern.compile(
            "(?i)\\[.{0,20}]|\\(.{0,20}\\)|[mnuµ]?s|sec|seconds|min|[cm]?m|m/s|deg|rad|°|%|hz|kg|years|-|");
    private static final Pattern ASKS = Pattern.compile(
            "(?is)(open-ended )?response|participant|teilnehmer|\\p{L}+code|\\S++\\s++\\S++\\s.*[?？].*|(?=.*\\s).*\\b(code|id)\\b.*");

    private HeaderRows() {}

    static void setApart(RawTable table) {
        List<Line> rows = table.rows;
        int most = Math.min(MOST, rows.size());
        // Whatever stands above a header row is one too.
        int count = IntStream.range(0, most)
                        .filter(at -> at < 2 && hasImportIds(rows.get(at)))
                        .max()
                        .orElse(-1)
                + 1;
        if (count == 0) {
            while (count < most && describes(table, rows.get(count), rows.subList(count + 1, rows.size()))) {
                count++;
            }
        }
        if (count == 0) {
            return;
        }
        List<Line> found = List.copyOf(rows.subList(0, count));
        table.extraHeaders.addAll(found);
        table.notes.add("Read as further headings, and not as data: " + RawTable.lines(found) + ".");
        // Files joined end to end repeat these as well.
        rows.removeIf(row -> found.stream().anyMatch(other -> other.cells().equals(row.cells())));
        fillGaps(table, found.get(0));
    }

    private static boolean hasImportIds(Line row) {
        return row.cells().stream().anyMatch(cell -> IMPORT_ID.matcher(cell).lookingAt());
    }

    private static boolean hasNumbers(Line row) {
        return row.cells().stream().anyMatch(cell -> Cell.of(cell) == Cell.NUMBER);
    }

    /** Words above numbers are not enough, since a participant's row may say "absent" in every column. */
    private static boolean describes(RawTable table, Line row, List<Line> below) {
        int[] unique = IntStream.range(0, Math.min(row.cells().size(), Table.MAX_COLUMNS))
                .filter(column -> Cell.of(row.cell(column)) != Cell.EMPTY
                        && RawTable.sample(below, column).noneMatch(row.cell(column)::equals))
                .toArray();
        IntPredicate repeats =
                column -> Table.plainHeading(row.cell(column)).equals(Table.plainHeading(table.header.cell(column)));
        IntPredicate sentence = column -> Cell.words(row.cell(column)) > 2 && isBrief(below, column);
        IntPredicate asks = column -> row.cell(column).length() < LONGEST_QUESTION
                && ASKS.matcher(row.cell(column)).matches()
                && isBrief(below, column);
        long unlikeData = IntStream.of(unique)
                .filter(repeats.or(asks).or(column -> RawTable.holdsOnly(below, column, Cell.NUMBER, Cell.CODE)))
                .mapToObj(row::cell)
                .distinct()
                .count();
        int[] coded = IntStream.of(unique)
                .filter(repeats.negate())
                .filter(column -> Cell.of(row.cell(column)) == Cell.CODE)
                .toArray();
        boolean respelt = IntStream.of(unique).filter(repeats).count() > 1
                && IntStream.of(coded).noneMatch(column -> RawTable.holdsOnly(below, column, Cell.CODE));
        // Each question is another, but the answers of a first participant who gave words recur.
        boolean recur = 4 * IntStream.of(unique).mapToObj(row::cell).distinct().count() <= 3L * unique.length;
        int needed = row.cells().stream().allMatch(UNIT.asMatchPredicate())
                ? 1
                : IntStream.of(unique).anyMatch(repeats.or(asks))
                        ? 2
                        : recur ? Integer.MAX_VALUE : IntStream.of(unique).anyMatch(sentence) ? 3 : 5;
        return !hasNumbers(row) && (respelt || (coded.length == 0 && unlikeData >= needed));
    }

    /** In a list of items, the rows below a question are questions too. */
    private static boolean isBrief(List<Line> rows, int column) {
        return 2
                        * RawTable.sample(rows, column)
                                .filter(cell -> Cell.words(cell) < 3)
                                .count()
                > RawTable.sample(rows, column).count();
    }

    /** A heading that spans several columns stands above the first, and leaves the others to the row below. */
    private static void fillGaps(RawTable table, Line second) {
        List<String> headings = new ArrayList<>();
        int width = Math.min(Math.max(table.width(), second.cells().size()), Table.MAX_COLUMNS);
        for (int column = 0; column < width; column++) {
            headings.add(table.header.cell(column).isEmpty() ? second.cell(column) : table.header.cell(column));
        }
        table.header = new Line(table.header.number(), headings, Math.max(width, table.header.fields()));
    }
}
