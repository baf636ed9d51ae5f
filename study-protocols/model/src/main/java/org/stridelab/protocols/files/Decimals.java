package org.stridelab.protocols.files;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as text, the same under any locale: a decimal point, no exponent and no trailing zeros. */
public final class Decimals {
    private static final int MAX_PLACES = 6;

    private Decimals() {}

    /** The value rounded to six places. */
    public static String format(double value) {
        return format(value, MAX_PLACES);
    }

    public static String format(double value, int places) {
        return new BigDecimal(value)
                .setScale(places, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The number that is read back from {@link #format(double)}. */
    public static double rounded(double value) {
        return Double.isFinite(value) && value != Math.rint(value)
                ? new BigDecimal(value)
                        .setScale(MAX_PLACES, RoundingMode.HALF_EVEN)
                        .doubleValue()
                : value;
    }

    /** An integer that counts units of the last of {@code places} decimal places; quick enough for frame exports. */
    public static String formatScaled(long units, int places) {
        if (units == 0) {
            return "0";
        }
        long digits = units;
        int scale = places;
        while (scale > 0 && digits % 10 == 0) {
            digits /= 10;
            scale--;
        }
        return BigDecimal.valueOf(digits, scale).toPlainString();
    }
}
