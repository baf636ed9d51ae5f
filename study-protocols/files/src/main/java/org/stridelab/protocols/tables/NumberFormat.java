package org.stridelab.protocols.tables;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of a workbook's number format as changes what a number means to its author. */
record NumberFormat(boolean date, boolean scientific, String prefix, int leastDigits) {
    static final NumberFormat GENERAL = new NumberFormat(false, false, "", 0);

    /** Excel's own limit. */
    private static final int LONGEST_CODE = 255;

    /** A spreadsheet keeps 15 digits, and shows no more. */
    private static final double INEXACT_FROM = 1e15;

    private static final MathContext KEPT_DIGITS = new MathContext(15);

    /** A code such as 007 or P007 is often the number 7 in the format 000 or "P"000. */
    private static final Pattern PADDED = Pattern.compile("((?:\"[^\"]*\"|\\\\.)*+)(0+)");

    private static final Pattern WHOLE = Pattern.compile("\\d+");

    static NumberFormat of(String code) {
        if (code.length() > LONGEST_CODE) {
            return GENERAL;
        }
        String placeholders = code.replaceAll("\"[^\"]*\"|\\\\.|\\[[^]]*]|(?i:General)", "");
        Matcher padded = PADDED.matcher(code);
        boolean pads = padded.matches();
        return new NumberFormat(
                placeholders.matches("(?i).*[ydh].*"),
                placeholders.contains("E+"),
                pads ? padded.group(1).replaceAll("[\"\\\\]", "") : "",
                pads ? padded.group(2).length() : 0);
    }

    /** A format that a workbook names by its number alone (ECMA-376, part 1, 18.8.30). */
    static NumberFormat builtIn(String id) {
        return switch (id) {
            case "11", "48" -> new NumberFormat(false, true, "", 0);
            case "14", "15", "16", "17", "18", "19", "20", "21", "22" -> new NumberFormat(true, false, "", 0);
            default -> GENERAL;
        };
    }

    String show(double number, boolean datesFrom1904) {
        if (date) {
            // Excel counts a 29 February 1900, its day 60.
            LocalDate dayZero =
                    datesFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, number < 61 ? 31 : 30);
            LocalDateTime when = dayZero.atStartOfDay().plus(Duration.ofMillis(Math.round(number * 86_400_000)));
            return when.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? when.toLocalDate().toString()
                    : when.toString();
        }
        if (scientific || Math.abs(number) >= INEXACT_FROM) {
            // In the spreadsheet's manner, 1.23E+05, but with every digit that the cell holds.
            return String.format(Locale.ROOT, "%.14E", number).replaceFirst("(\\.\\d\\d+?)0*E", "$1E");
        }
        String digits =
                new BigDecimal(number).round(KEPT_DIGITS).stripTrailingZeros().toPlainString();
        return leastDigits > 0 && WHOLE.matcher(digits).matches()
                ? prefix + "0".repeat(Math.max(0, leastDigits - digits.length())) + digits
                : digits;
    }
}
