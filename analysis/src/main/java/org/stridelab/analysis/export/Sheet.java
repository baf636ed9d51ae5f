package org.stridelab.analysis.export;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A table of one cohort, in any of its forms. Its rows are made while they are written. */
public final class Sheet {
    /** A row that was read back. */
    public static final class Row {
        private final Sheet sheet;
        private final List<String> cells;

        private Row(Sheet sheet, List<String> cells) {
            this.sheet = sheet;
            this.cells = cells;
        }

        public List<String> cells() {
            return cells;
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
    private final Consumer<CsvRows> body;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Integer> ownPlaces = new HashMap<>();

    public Sheet(String name, List<Column> columns, Consumer<CsvRows> body) {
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
            csv.header(header());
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

    /** The rows as a reader of the file would get them. They are held in memory, so this is not for frames. */
    public Stream<Row> rows() {
        Stream.Builder<Row> rows = Stream.builder();
        forEachRow(cells -> rows.add(new Row(this, cells)));
        return rows.build().skip(1);
    }

    /** The header and each row in turn, as a reader of the file would get them, with few of them in memory. */
    void forEachRow(Consumer<List<String>> action) {
        // CsvRows hands over whole rows, so each batch is a CSV file of its own.
        OutputStream batches = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int start, int length) {
                CsvReader.builder()
                        .ofCsvRecord(new String(bytes, start, length, StandardCharsets.UTF_8))
                        .forEach(record -> action.accept(record.getFields()));
            }
        };
        try {
            CsvRows csv = new CsvRows(batches, false);
            csv.header(header());
            body.accept(csv);
            csv.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
