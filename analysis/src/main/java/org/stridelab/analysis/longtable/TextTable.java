package org.stridelab.analysis.longtable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of text lined up for a terminal: labels to the left, and numbers to the right. */
final class TextTable {
    private final int labels;
    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> labelHeadings, String... numberHeadings) {
        labels = labelHeadings.size();
        add(labelHeadings, numberHeadings);
    }

    void add(Collection<String> names, String... numbers) {
        rows.add(Stream.concat(names.stream(), Stream.of(numbers))
                .map(TextTable::oneLine)
                .toList());
    }

    static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    boolean isEmpty() {
        return rows.size() == 1;
    }

    List<String> lines() {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> {
                    StringBuilder line = new StringBuilder();
                    for (int column = 0; column < widths.length; column++) {
                        String padding =
                                " ".repeat(widths[column] - row.get(column).length());
                        line.append("  ")
                                .append(column < labels ? row.get(column) + padding : padding + row.get(column));
                    }
                    return line.toString().stripTrailing();
                })
                .toList();
    }
}
