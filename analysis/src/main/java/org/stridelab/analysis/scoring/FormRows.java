package org.stridelab.analysis.scoring;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.tables.Table;

/** A table seen with a row for each filled-in form, whichever way it was written. */
record FormRows(Table table, List<String> headings, IntFunction<String> captions, List<Form> rows) {
    /** Refusing one of its cells names the place that the cell has in the file. */
    record Form(List<String> cells, BiConsumer<Integer, String> reject) {
        String cell(int column) {
            return cells.get(column);
        }
    }

    /** A first row that has the questions is part of the header, which the table cannot know where answers are words. */
    static FormRows of(Table table, Predicate<Table.Row> hasQuestions) {
        List<Table.Row> above =
                table.rows().stream().limit(1).filter(hasQuestions).toList();
        above.forEach(
                row -> table.note("Line " + row.line() + " has the questions, and was read as part of the header."));
        IntFunction<String> captions = column -> Stream.concat(
                        table.headingsOf(column).stream().skip(1),
                        above.stream().map(row -> row.cell(column)))
                .filter(caption -> !caption.startsWith("{"))
                .collect(Collectors.joining(" "));
        List<Form> forms = table.rows().stream()
                .skip(above.size())
                .map(row -> new Form(row.cells(), (column, message) -> table.reject(row, column, message)))
                .toList();
        return new FormRows(table, table.headings(), captions, forms);
    }
}
