package org.stridelab.protocols.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.RawTable.Line;

/** People type means, totals and remarks below their data. A row that could be a participant's stays. */
final class RowsBelow {
    private static final Pattern SUMMARY = Pattern.compile(
            "(?iu)((grand|sub|overall|column|item) ?)?"
                    + "(totale?s?|totaal|sum|summe|somme|suma|gesamt|means?|averages?|avg|median[ae]?|count|anzahl|minimum|maximum"
                    + "|mittelwerte?|durchschnitt|moyenne|promedio|gemiddelde|variance|varianz|standardabweichung"
                    + "|écart.type|(std?|standard)\\.? ?(dev|deviation|abw|error)|std|stabw)( (score|value)s?| ?\\(.*\\))?[.:]?");

    /** These may be somebody's name or initials. */
    private static final Pattern SHORT_SUMMARY =
            Pattern.compile("(?iu)(m|mw|md|mdn|sd|se|sem|n|min|max|media|ø|σ)[.:]?");

    private static final Pattern REMARK = Pattern.compile("(?isu)[#*].*|(notes?|sources?|quelle|remarks?)\\b.*|.*:");

    private final List<Line> data;
    private final int width;

    private RowsBelow(List<Line> data, int width) {
        this.data = data;
        this.width = width;
    }

    static void passOver(RawTable table) {
        List<Line> rows = table.rows;
        for (int from = Math.max(1, rows.size() - RawTable.MOST_OTHER_ROWS); from < rows.size(); from++) {
            List<Line> below = rows.subList(from, rows.size());
            if (new RowsBelow(rows.subList(0, from), table.width()).areNoData(below)) {
                List<String> named = new ArrayList<>();
                below.forEach(row -> named.add(row.cell(first(row))));
                table.notes.add("Passed over below the table, as summaries or remarks: " + RawTable.lines(below) + " ("
                        + Wording.quoted(named) + ").");
                below.clear();
            }
        }
    }

    private boolean areNoData(List<Line> below) {
        Line top = below.get(0);
        boolean apart = top.number() > data.get(data.size() - 1).number() + 1;
        if (first(top) >= width) {
            return false;
        }
        boolean several = below.stream()
                        .filter(row -> isLabelled(row, SHORT_SUMMARY, below) || isLabelled(row, SUMMARY, below))
                        .count()
                > 1;
        return below.stream().allMatch(row -> {
            boolean follows = row.number() > top.number();
            return first(row) >= width
                    || isLabelled(row, SUMMARY, below)
                    || (isLabelled(row, SHORT_SUMMARY, below) && (several || isNoName(row, apart)))
                    || isRemark(row, apart || follows)
                    || isUnknownSummary(row, follows);
        });
    }

    private boolean isNoName(Line row, boolean apart) {
        return hasNewDecimals(row) || (apart && isCoded(first(row)));
    }

    /** Where its column holds words, "total" may as well be a level or a score's name, which then stands in several rows. */
    private boolean isLabelled(Line row, Pattern labels, List<Line> below) {
        int column = first(row);
        String label = row.cell(column);
        return Cell.of(label) == Cell.WORDS
                && labels.matcher(label).matches()
                && row.cells().stream().anyMatch(cell -> Cell.of(cell) == Cell.NUMBER)
                && row.cells().stream().limit(width).noneMatch(cell -> Cell.of(cell) == Cell.CODE)
                && (isCoded(column)
                        || (data.stream().noneMatch(other -> other.cell(column).equalsIgnoreCase(label))
                                && below.stream()
                                                .filter(other ->
                                                        other.cell(column).equals(label))
                                                .count()
                                        == 1));
    }

    /** A sentence where the others have a code or a word. */
    private boolean isRemark(Line row, boolean expected) {
        int column = first(row);
        String text = row.cell(column);
        boolean coded = isCoded(column);
        int leastWords = (coded ? 3 : 4) - (expected ? 1 : 0);
        return row.cells().stream().limit(width).noneMatch(cell -> Cell.of(cell).hasDigits())
                && (coded || (width > 1 && RawTable.sample(data, column).allMatch(cell -> Cell.words(cell) < 2)))
                && (REMARK.matcher(text).matches()
                        || (Cell.words(text) >= leastWords
                                && row.cells().stream()
                                                .limit(width)
                                                .filter(cell -> !cell.isEmpty())
                                                .count()
                                        <= 2));
    }

    private boolean isUnknownSummary(Line row, boolean follows) {
        return row.cells().stream().limit(width).noneMatch(cell -> Cell.of(cell) == Cell.CODE)
                && !Cell.of(row.cell(0)).hasDigits()
                && isCoded(0)
                && (follows ? hasNewDecimals(row) : hasMeans(row));
    }

    /** More decimal places than any row of data has there. */
    private boolean hasNewDecimals(Line row) {
        return numbers(row)
                .anyMatch(column ->
                        RawTable.sample(data, column).allMatch(cell -> decimals(cell) < decimals(row.cell(column))));
    }

    /** Whatever a row of means is called, or if it has no label, its numbers give it away. */
    private boolean hasMeans(Line row) {
        boolean telling = hasNewDecimals(row)
                || numbers(row).filter(column -> decimals(row.cell(column)) > 0).count() > 1;
        return telling
                && numbers(row).allMatch(column -> {
                    double mean = data.stream()
                            .flatMapToDouble(other -> TypedText.parseNumber(other.cell(column)).stream())
                            .average()
                            .orElse(Double.NaN);
                    String cell = row.cell(column);
                    return Math.abs(TypedText.parseNumber(cell).orElse(Double.NaN) - mean)
                            < Math.max(1e-9, 0.51 * Math.pow(10, -decimals(cell)));
                });
    }

    private IntStream numbers(Line row) {
        return IntStream.range(0, width).filter(column -> Cell.of(row.cell(column)) == Cell.NUMBER);
    }

    private boolean isCoded(int column) {
        return RawTable.holdsOnly(data, column, Cell.NUMBER, Cell.CODE);
    }

    private static int decimals(String number) {
        int mark = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
        return mark < 0 ? 0 : number.length() - mark - 1;
    }

    private static int first(Line row) {
        return IntStream.range(0, row.cells().size())
                .filter(column -> !row.cell(column).isEmpty())
                .findFirst()
                .orElse(0);
    }
}
