package org.stridelab.protocols.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Reads xlsx cells as the text that their author sees. */
final class Workbooks {
    private static final int MOST_UNPACKED_PER_LIMIT = 20;

    private Workbooks() {}

    static boolean isWorkbook(byte[] bytes) {
        return bytes.length > 4 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3 && bytes[3] == 4;
    }

    /** Gives the header and each row after it, from the first sheet that has one. */
    static void readFromHeader(
            String source, byte[] bytes, int mostBytes, Predicate<Table.Row> isHeader, Consumer<Table.Row> rows) {
        try {
            requireUnpackedAtMost(source, bytes, (long) mostBytes * MOST_UNPACKED_PER_LIMIT);
            try (ReadableWorkbook workbook =
                    new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true))) {
                for (Sheet sheet : workbook.getSheets().toList()) {
                    if (readFromHeader(sheet, isHeader, rows)) {
                        return;
                    }
                }
            }
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new BadInputException(source, "this is not a readable xlsx workbook; save it again as xlsx or CSV");
        }
    }

    private static boolean readFromHeader(Sheet sheet, Predicate<Table.Row> isHeader, Consumer<Table.Row> found)
            throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            Iterator<Table.Row> fromHeader = rows.map(row -> Table.tidy(
                            row.getRowNum(),
                            row.stream()
                                    .limit(Table.MOST_COLUMNS)
                                    .map(Workbooks::shown)
                                    .toList()))
                    .dropWhile(isHeader.negate())
                    .iterator();
            boolean hasHeader = fromHeader.hasNext();
            fromHeader.forEachRemaining(found);
            return hasHeader;
        }
    }

    private static String shown(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        if (cell.getType() != CellType.NUMBER) {
            return cell.getText();
        }
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "")
                .replaceAll("\"[^\"]*\"|\\[[^]]*]|General", "");
        if (format.matches("(?i).*[ydh].*")) {
            LocalDateTime when = cell.asDate();
            return when.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? when.toLocalDate().toString()
                    : when.toString();
        }
        String digits = Decimals.format(cell.asNumber().doubleValue(), 9);
        // A code such as 007 is often the number 7 in the format 000.
        boolean padded = format.matches("0+") && digits.matches("\\d+");
        return padded ? "0".repeat(Math.max(0, format.length() - digits.length())) + digits : digits;
    }

    private static void requireUnpackedAtMost(String source, byte[] bytes, long mostBytes) throws IOException {
        try (ZipArchiveInputStream zip =
                new ZipArchiveInputStream(new ByteArrayInputStream(bytes), "UTF-8", true, true)) {
            long left = mostBytes;
            while (zip.getNextEntry() != null) {
                left -= zip.skip(left + 1);
                if (left < 0) {
                    throw new BadInputException(
                            source, "the workbook unpacks to more than the limit of " + (mostBytes >> 20) + " MB");
                }
            }
        }
    }
}
