package org.stridelab.analysis.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A table of one cohort, in any of its forms. Its rows are made while they are written. */
public final class DataTable {
    public record Row(DataTable sheet, List<String> cells) {
        public Map<String, String> byHeading() {
            Map<String, String> named = new HashMap<>();
            sheet.places.forEach((heading, place) -> named.put(heading, cells.get(place)));
            return named;
        }

        /** The cell of one of Stridelab's own columns, whatever prefix its name has. */
        public String own(String key) {
            return cells.get(Objects.requireNonNull(sheet.ownPlaces.get(key), key));
        }

        public String get(Column column) {
            return cells.get(Objects.requireNonNull(sheet.places.get(column.name()), column.name()));
        }
    }

    private final String name;
    private final List<Column> columns;
    private final Consumer<RowWriter> body;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Integer> ownPlaces = new HashMap<>();

    public DataTable(String name, List<Column> columns, Consumer<RowWriter> body) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.body = body;
        for (int place = 0; place < columns.size(); place++) {
            places.put(columns.get(place).name(), place);
            if (columns.get(place).kind() == Column.Kind.OWN) {
                ownPlaces.put(columns.get(place).key(), place);
            }
        }
    }

    public String name() {
        return name;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> header() {
        return columns.stream().map(Column::name).toList();
    }

    /** Returns the number of rows below the header. */
    public long write(OutputStream out, boolean forSpreadsheet) throws IOException {
        CsvRows csv = new CsvRows(out, forSpreadsheet);
        try {
            csv.row(header());
            body.accept(csv);
        } catch (RuntimeException failure) {
            try {
                csv.breakOff();
            } catch (IOException alsoGone) {
                failure.addSuppressed(alsoGone);
            }
            throw failure;
        }
        csv.finish();
        return csv.rows() - 1;
    }

    /** The rows with the same cells as in the file. They are held in memory, so this is not for frames. */
    public Stream<Row> rows() {
        Stream.Builder<Row> rows = Stream.builder();
        forEachRow(cells -> rows.add(new Row(this, cells)));
        return rows.build();
    }

    void forEachRow(Consumer<List<String>> action) {
        body.accept(new RowWriter() {
            private final List<String> cells = new ArrayList<>();

            @Override
            public RowWriter text(String text) {
                cells.add(text);
                return this;
            }

            @Override
            public void endRow() {
                action.accept(List.copyOf(cells));
                cells.clear();
            }

            @Override
            Runnable takeCells() {
                List<String> taken = List.copyOf(cells);
                cells.clear();
                return () -> cells.addAll(taken);
            }
        });
    }
}
