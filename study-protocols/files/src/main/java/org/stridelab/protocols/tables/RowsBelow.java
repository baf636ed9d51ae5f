package org.stridelab.protocols.tables;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.RawTable.Line;

/** People type means, totals and remarks below their data. A row that may as well be a participant's is refused. */
final class RowsBelow {
    private enum Kind {
        DATA,
        DOUBTFUL,
        NO_DATA
    }

    private static final Pattern REMARK = Pattern.compile("(?isu)[#*].*|(notes?|sources?|quelle|remarks?)\\b.*|.*:");

    /** A longer table is a program's log, and would be slow to sum up for each of its last rows. */
    private static final int MAX_SUMMED_ROWS = 10_000;

    private final List<Line> data;
    private final List<Line> below;
    private final Line row;
    private final List<String> cells;
    private final int column;
    private final String label;
    private final boolean follows;
    private final boolean apart;

    private RowsBelow(RawTable table, int from, int at) {
        data = table.rows.subList(0, from);
        below = table.rows.subList(from, table.rows.size());
        row = table.rows.get(at);
        cells = row.toRow(table.width()).cells();
        column = first(row);
        label = row.cell(column);
        follows = at > from;
        apart = follows || row.number() > data.get(from - 1).number() + 1;
    }

    static void passOver(RawTable table) {
        List<Line> rows = table.rows;
        for (int at = Math.max(1, rows.size() - RawTable.MAX_OTHER_ROWS); at < rows.size(); at++) {
            int from = at;
            List<Line> below = rows.subList(from, rows.size());
            List<Kind> kinds = IntStream.range(from, rows.size())
                    .mapToObj(each -> new RowsBelow(table, from, each).kind())
                    .takeWhile(kind -> kind != Kind.DATA)
                    .toList();
            if (kinds.size() < below.size()) {
                continue;
            }
            if (kinds.contains(Kind.DOUBTFUL)) {
                table.problems.add(
                        below.get(kinds.indexOf(Kind.DOUBTFUL)).number(),
                        "",
                        "this row is unlike those above. If it is a summary or a remark, delete it; if it is a"
                                + " participant's, give it a code like theirs");
            }
            table.notes.add("Passed over below the table, as summaries or remarks: " + RawTable.lines(below) + " ("
                    + Wording.quoted(
                            below.stream().map(row -> row.cell(first(row))).toList()) + ").");
            below.clear();
        }
    }

    private Kind kind() {
        if (column >= cells.size()) {
            return follows ? Kind.NO_DATA : Kind.DATA;
        }
        if (cells.stream().skip(Summary.isLabel(label) ? column + 1 : 0).anyMatch(cell -> Cell.of(cell) == Cell.CODE)) {
            return Kind.DATA;
        }
        return numbers().findAny().isPresent() ? kindWithNumbers() : kindOfWords();
    }

    private Kind kindWithNumbers() {
        if ((Summary.isLabel(label) && isNoLevel()) || isComputed() || isAmongSummaries()) {
            return Kind.NO_DATA;
        }
        boolean nameless = isUnnamed()
                && RawTable.holdsOnly(data, 0, Cell.CODE)
                && cells.stream().noneMatch(cell -> Cell.of(cell) == Cell.WORDS);
        return nameless || (isUncoded() && apart) || (hasInitials() && isFiner()) ? Kind.DOUBTFUL : Kind.DATA;
    }

    /** A person's few whole numbers can be the others' mean or maximum by chance, so something else must point to it too. */
    private boolean isComputed() {
        long varying = numbers()
                .filter(at -> RawTable.sample(data, at).distinct().count() > 1)
                .count();
        if (isUncoded() || isUnnamed() || hasInitials()) {
            int needed = !hasInitials() ? 3 : isUncoded() ? 1 : 2;
            return (isFiner() || varying >= needed) && !summaries().isEmpty();
        }
        long fractions =
                numbers().filter(at -> Summary.decimals(row.cell(at)) > 0).count();
        return varying > 1 && (isFiner() || fractions > 1) && summaries().contains(Summary.MEAN);
    }

    /** Such as a confidence interval, or a mean that leaves out the pilots. */
    private boolean isAmongSummaries() {
        return hasInitials()
                ? (follows || (isUncoded() && (apart || isFiner())))
                : (follows && isFiner() && (isUncoded() || isUnnamed()));
    }

    private boolean isUncoded() {
        return isCoded(0) && Cell.of(row.cell(0)) == Cell.WORDS;
    }

    private boolean isUnnamed() {
        return column > 0 && RawTable.sample(data, 0).noneMatch(String::isEmpty);
    }

    private boolean hasInitials() {
        return Summary.abbreviatedAs(label).isPresent() && isNoLevel();
    }

    /** More decimal places than any row of data has there. */
    private boolean isFiner() {
        return numbers()
                .anyMatch(at -> RawTable.sample(data, at)
                        .allMatch(cell -> Summary.decimals(cell) < Summary.decimals(row.cell(at))));
    }

    /** A remark is a sentence where the others have a code or a word. "P04 (no show)" has a code in it. */
    private Kind kindOfWords() {
        boolean coded = isCoded(column);
        if (!coded && (cells.size() == 1 || RawTable.sample(data, column).anyMatch(cell -> Cell.words(cell) > 1))) {
            return Kind.DATA;
        }
        if (REMARK.matcher(label).matches() || (coded && Summary.isLabel(label))) {
            return Kind.NO_DATA;
        }
        if (Cell.words(label) < (coded ? 3 : 4) - (apart ? 1 : 0)
                || cells.stream().filter(cell -> !cell.isEmpty()).count() > 2) {
            return Kind.DATA;
        }
        return !apart && Cell.words(label) < 5 && label.chars().anyMatch(Character::isDigit)
                ? Kind.DOUBTFUL
                : Kind.NO_DATA;
    }

    /** Where its column holds words, "total" may as well be a level or a score's name, which then stands in several rows. */
    private boolean isNoLevel() {
        return isCoded(column)
                || (data.stream().noneMatch(other -> other.cell(column).equalsIgnoreCase(label))
                        && below.stream()
                                        .filter(other -> other.cell(column).equals(label))
                                        .count()
                                == 1);
    }

    private Set<Summary> summaries() {
        return data.size() > MAX_SUMMED_ROWS
                ? Set.of()
                : Summary.giving(label, cells, at -> data.stream().map(other -> other.cell(at)));
    }

    private IntStream numbers() {
        return IntStream.range(0, cells.size()).filter(at -> Cell.of(cells.get(at)) == Cell.NUMBER);
    }

    private boolean isCoded(int at) {
        return RawTable.holdsOnly(data, at, Cell.NUMBER, Cell.CODE);
    }

    private static int first(Line row) {
        return IntStream.range(0, row.cells().size())
                .filter(column -> !row.cell(column).isEmpty())
                .findFirst()
                .orElse(0);
    }
}
