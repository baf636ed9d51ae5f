package org.stridelab.analysis.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.stridelab.protocols.files.Decimals;

/** Writes RFC 4180 rows in UTF-8, the same bytes under any locale. What is missing is an empty cell. */
public final class CsvRows {
    private static final DateTimeFormatter UTC_MILLIS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Writer out;
    private final CsvWriter csv;
    private final boolean forSpreadsheet;
    private final List<String> cells = new ArrayList<>();

    /** For a spreadsheet, a byte-order mark names the encoding, and text that would run as a formula gets a quote. */
    public CsvRows(OutputStream stream, boolean forSpreadsheet) throws IOException {
        this.forSpreadsheet = forSpreadsheet;
        out = new OutputStreamWriter(stream, StandardCharsets.UTF_8);
        if (forSpreadsheet) {
            out.write('\uFEFF');
        }
        csv = CsvWriter.builder().build(out);
    }

    public void header(List<String> columns) {
        columns.forEach(this::text);
        endRow();
    }

    public CsvRows text(String text) {
        boolean formula = forSpreadsheet
                && !text.isEmpty()
                && "=+-@\t\r".indexOf(text.charAt(0)) >= 0
                && !text.matches("-\\d+(\\.\\d+)?");
        return cell(formula ? "'" + text : text);
    }

    public CsvRows integer(long value) {
        return cell(Long.toString(value));
    }

    /** Rounded to six places; NaN is missing. */
    public CsvRows number(double value) {
        return cell(Double.isNaN(value) ? "" : Decimals.format(value));
    }

    public void endRow() {
        csv.writeRecord(cells);
        cells.clear();
    }

    /** Must follow the last row, and is left out after a failure so that no tidy end hides it. */
    public void finish() throws IOException {
        csv.flush();
        out.flush();
    }

    CsvRows flag(boolean value) {
        return cell(Boolean.toString(value));
    }

    CsvRows time(Instant time) {
        return cell(UTC_MILLIS.format(time));
    }

    CsvRows missing() {
        return cell("");
    }

    CsvRows scaled(long units, int places) {
        return cell(Decimals.formatScaled(units, places));
    }

    private CsvRows cell(String text) {
        cells.add(text);
        return this;
    }
}
