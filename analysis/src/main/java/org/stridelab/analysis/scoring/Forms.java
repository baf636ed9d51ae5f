package org.stridelab.analysis.scoring;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Table;

/** A table seen with a row for each filled-in form, whichever way it was written. */
record Forms(Table table, List<String> headings, IntFunction<String> captions, List<Form> rows) {
    /** Refusing one of its cells names the place that the cell has in the file. */
    record Form(List<String> cells, BiConsumer<Integer, String> reject) {}

    static Forms of(Table table) {
        return new Forms(
                table,
                table.header().cells(),
                column -> table.headingsOf(column).stream()
                        .skip(1)
                        .filter(caption -> !caption.startsWith("{"))
                        .collect(Collectors.joining(" ")),
                table.rows().stream()
                        .map(row -> new Form(row.cells(), (column, message) -> table.reject(row, column, message)))
                        .toList());
    }
}
