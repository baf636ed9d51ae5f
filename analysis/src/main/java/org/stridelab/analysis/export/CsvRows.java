package org.stridelab.analysis.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Writes RFC 4180 rows in UTF-8, the same bytes under any locale. What is missing is an empty cell. Numbers go straight
 * into bytes, because a study's frames are hundreds of millions of them: FastCSV needs a string for each, and takes three times as long.
 */
public final class CsvRows extends RowWriter {
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");
    private static final Pattern BREAKS_A_TSV = Pattern.compile("[\t\r\n]+");

    /** What a spreadsheet may take for a separator, beside the comma. */
    private static final String SPLITS_A_CELL = ";\t |";

    private static final byte[] TRUE = bytes("true");
    private static final byte[] FALSE = bytes("false");
    private static final byte[] NOT_AVAILABLE = bytes("n/a");
    private static final int BATCH_BYTES = 1 << 15;

    /** More than a separator and the longest number. */
    private static final int CELL_BYTES = 48;

    private final OutputStream out;
    private final boolean forSpreadsheet;
    private final boolean tabs;
    private byte[] buffer = new byte[1024];
    private int length;
    private int rowStart;
    private boolean inRow;
    private long rows;
    /** The second of the last time, and its text: the frames of a second share them. */
    private long second = Long.MIN_VALUE;

    private byte[] secondText = {};

    /** For a spreadsheet, a byte-order mark names the encoding, a formula gets an apostrophe, and what it might split is quoted. */
    public CsvRows(OutputStream stream, boolean forSpreadsheet) throws IOException {
        this(stream, forSpreadsheet, false);
        if (forSpreadsheet) {
            stream.write(bytes("\uFEFF"));
        }
    }

    private CsvRows(OutputStream stream, boolean forSpreadsheet, boolean tabs) {
        out = stream;
        this.forSpreadsheet = forSpreadsheet;
        this.tabs = tabs;
    }

    /** As BIDS wants them: with tabs, with n/a for what is missing, and each on one line. */
    public static CsvRows tabSeparated(OutputStream stream) {
        return new CsvRows(stream, false, true);
    }

    @Override
    public CsvRows text(String text) {
        if (text.isEmpty()) {
            return missing();
        }
        boolean formula = forSpreadsheet
                && "=+-@\t\r".indexOf(text.charAt(0)) >= 0
                && !NEGATIVE_NUMBER.matcher(text).matches();
        String shown = formula ? "'" + text : tabs ? BREAKS_A_TSV.matcher(text).replaceAll(" ") : text;
        return cell(bytes(needsQuotes(shown) ? '"' + shown.replace("\"", "\"\"") + '"' : shown));
    }

    @Override
    RowWriter plain(String cell) {
        return cell(bytes(cell));
    }

    @Override
    public CsvRows scaled(long units, int places) {
        beginCell(0);
        byte[] to = buffer;
        int end = length;
        if (units < 0) {
            to[end++] = '-';
        }
        int first = end;
        // The digits come last first. They are kept negative, so that the smallest long has them too.
        long rest = units < 0 ? units : -units;
        for (int place = rest == 0 ? 0 : places; place > 0; place--) {
            long next = tenth(rest);
            int digit = (int) (next * 10 - rest);
            rest = next;
            if (digit != 0 || end > first) {
                to[end++] = (byte) ('0' + digit);
            }
        }
        if (end > first) {
            to[end++] = '.';
        }
        do {
            long next = tenth(rest);
            to[end++] = (byte) ('0' + next * 10 - rest);
            rest = next;
        } while (rest != 0);
        length = end;
        for (int last = end - 1; first < last; first++, last--) {
            byte swapped = to[first];
            to[first] = to[last];
            to[last] = swapped;
        }
        return this;
    }

    @Override
    public CsvRows flag(boolean value) {
        return cell(value ? TRUE : FALSE);
    }

    @Override
    CsvRows time(long utcMillis) {
        if (Math.floorDiv(utcMillis, 1000) != second) {
            second = Math.floorDiv(utcMillis, 1000);
            secondText = bytes(UTC_SECOND.format(Instant.ofEpochSecond(second)));
        }
        cell(secondText);
        int millis = Math.floorMod(utcMillis, 1000);
        buffer[length++] = (byte) ('0' + millis / 100);
        buffer[length++] = (byte) ('0' + millis / 10 % 10);
        buffer[length++] = (byte) ('0' + millis % 10);
        buffer[length++] = 'Z';
        return this;
    }

    @Override
    public CsvRows missing() {
        if (tabs) {
            return cell(NOT_AVAILABLE);
        }
        beginCell(0);
        return this;
    }

    @Override
    public void endRow() {
        reserve(2);
        if (!tabs) {
            buffer[length++] = '\r';
        }
        buffer[length++] = '\n';
        inRow = false;
        rowStart = length;
        rows++;
        if (length >= BATCH_BYTES) {
            try {
                handOver();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Must follow the last row, and is left out after a failure so that no tidy end hides it. */
    public void finish() throws IOException {
        handOver();
        out.flush();
    }

    /** Those that were ended, a header included. */
    public long rows() {
        return rows;
    }

    /**
     * Follows a failure. A proxy or a careless script may keep what came before a broken connection, so the file ends
     * in a quote that is never closed, at which a CSV reader stumbles.
     */
    void breakOff() throws IOException {
        out.write(bytes("\"THE DOWNLOAD FAILED HERE, AND THIS FILE IS INCOMPLETE"));
    }

    @Override
    Runnable takeCells() {
        byte[] cells = Arrays.copyOfRange(buffer, rowStart, length);
        length = rowStart;
        inRow = false;
        return () -> cell(cells);
    }

    /** An int's division is several times quicker on many processors. */
    private static long tenth(long negative) {
        return negative >= Integer.MIN_VALUE ? (int) negative / 10 : negative / 10;
    }

    private boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '"'
                    || letter == '\r'
                    || letter == '\n'
                    || (letter == ',' && !tabs)
                    || (forSpreadsheet && SPLITS_A_CELL.indexOf(letter) >= 0)) {
                return true;
            }
        }
        // Some readers would take the row for a comment.
        return !inRow && text.charAt(0) == '#';
    }

    private CsvRows cell(byte[] bytes) {
        beginCell(bytes.length);
        System.arraycopy(bytes, 0, buffer, length, bytes.length);
        length += bytes.length;
        return this;
    }

    private void beginCell(int bytes) {
        reserve(bytes + CELL_BYTES);
        if (inRow) {
            buffer[length++] = (byte) (tabs ? '\t' : ',');
        }
        inRow = true;
    }

    private void reserve(int bytes) {
        if (length + bytes > buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * (length + bytes));
        }
    }

    private void handOver() throws IOException {
        out.write(buffer, 0, rowStart);
        length = 0;
        rowStart = 0;
        inRow = false;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
