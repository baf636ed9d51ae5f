package org.stridelab.analysis.export;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.recording.TrialEvent;

/** Takes a table's cells, row by row. What is missing is an empty cell, and no cell depends on the locale. */
public abstract class RowWriter {
    static final DateTimeFormatter UTC_SECOND =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Three more than the statistics keep when they rank. */
    private static final int FRACTION_PLACES = 12;

    public abstract RowWriter text(String text);

    public abstract void endRow();

    /** Takes back the cells of the row so far. The action begins another row with them, for rows that share their start. */
    abstract Runnable takeCells();

    public void row(List<String> cells) {
        cells.forEach(this::text);
        endRow();
    }

    public RowWriter missing() {
        return text("");
    }

    RowWriter missing(int cells) {
        for (int cell = 0; cell < cells; cell++) {
            missing();
        }
        return this;
    }

    /** An event's last cells. {@code z} is given, since Unity's points the other way. */
    public RowWriter event(TrialEvent event, double z) {
        text(event.type()).place(event.stage());
        return number(event.x()).number(event.y()).number(z).text(event.detail());
    }

    public RowWriter integer(long value) {
        return scaled(value, 0);
    }

    /** A place that counts from 1, where 0 stands for none. */
    public RowWriter place(int number) {
        return number == 0 ? missing() : integer(number);
    }

    /** Rounded to six places; NaN is missing. */
    public RowWriter number(double value) {
        return Double.isNaN(value) ? missing() : plain(Decimals.format(value));
    }

    /** For a score or a mean. Thirds and sixths that were rounded to six places would no longer tie in their sums and differences. */
    public RowWriter fraction(OptionalDouble value) {
        return value.isEmpty() ? missing() : plain(Decimals.format(value.getAsDouble(), FRACTION_PLACES));
    }

    /** A number that counts units of the last of up to 18 decimal places. */
    public RowWriter scaled(long units, int places) {
        return plain(BigDecimal.valueOf(units, places).stripTrailingZeros().toPlainString());
    }

    public RowWriter flag(boolean value) {
        return plain(Boolean.toString(value));
    }

    public RowWriter time(Instant time) {
        return time(time.toEpochMilli());
    }

    RowWriter time(long utcMillis) {
        return plain(UTC_SECOND.format(Instant.ofEpochMilli(utcMillis))
                + Integer.toString(1000 + Math.floorMod(utcMillis, 1000)).substring(1) + "Z");
    }

    /** A cell that no format needs to quote. */
    RowWriter plain(String cell) {
        return text(cell);
    }
}
