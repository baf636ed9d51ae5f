package org.stridelab.protocols.recording;

import java.util.Arrays;

/**
 * One channel's values as Rice-coded differences. Smooth motion leaves small second differences, while a hand at rest
 * is all sensor noise, which first differences amplify less; each series takes whichever is smaller.
 */
final class SeriesCodec {
    private static final int CONSTANT = 0;
    private static final int WIDTH_BITS = 5;
    /** A quotient this long stands for a residual written out in full, as after a respawn. */
    private static final int ESCAPE = 12;

    private SeriesCodec() {}

    static void write(int[] series, BitWriter out) {
        long first = residualSum(series, 1);
        long second = first == 0 ? 0 : residualSum(series, 2);
        int order = first == 0 ? CONSTANT : second < first ? 2 : 1;
        out.write(order, 2);
        writeInFull(zigzag(series[0]), out);
        if (order == CONSTANT) {
            return;
        }
        int width = bestWidth(series, order, Math.min(first, second));
        out.write(width, WIDTH_BITS);
        for (int i = 1; i < series.length; i++) {
            long residual = residual(series, i, order);
            long quotient = residual >>> width;
            if (quotient < ESCAPE) {
                out.write((2L << quotient) - 2, (int) quotient + 1);
                out.write(residual, width);
            } else {
                out.write(-1, ESCAPE);
                writeInFull(residual, out);
            }
        }
    }

    static int[] read(int length, BitReader in) {
        int[] series = new int[length];
        int order = (int) in.read(2);
        series[0] = unzigzag(readInFull(in));
        if (order == CONSTANT) {
            Arrays.fill(series, series[0]);
            return series;
        }
        if (order > 2) {
            throw new IllegalArgumentException("a channel has an unknown coding");
        }
        int width = (int) in.read(WIDTH_BITS);
        for (int i = 1; i < length; i++) {
            long quotient = 0;
            while (quotient < ESCAPE && in.read(1) == 1) {
                quotient++;
            }
            long residual = quotient < ESCAPE ? quotient << width | in.read(width) : readInFull(in);
            series[i] = predict(series, i, order) + unzigzag(residual);
        }
        return series;
    }

    /** Starts from the width that fits the mean, and narrows it while that pays, as it does when one outlier set the mean. */
    private static int bestWidth(int[] series, int order, long residualSum) {
        int width = 63 - Long.numberOfLeadingZeros(residualSum / (series.length - 1) | 1);
        long bits = bitsAt(series, order, width);
        while (width > 0) {
            long narrower = bitsAt(series, order, width - 1);
            if (narrower >= bits) {
                break;
            }
            bits = narrower;
            width--;
        }
        return width;
    }

    private static long bitsAt(int[] series, int order, int width) {
        long bits = 0;
        for (int i = 1; i < series.length; i++) {
            long residual = residual(series, i, order);
            long quotient = residual >>> width;
            bits += quotient < ESCAPE ? quotient + 1 + width : ESCAPE + WIDTH_BITS + lengthOf(residual);
        }
        return bits;
    }

    private static long residualSum(int[] series, int order) {
        long sum = 0;
        for (int i = 1; i < series.length; i++) {
            sum += residual(series, i, order);
        }
        return sum;
    }

    /** Overflow wraps the same way in writer and reader, so any values survive. */
    private static long residual(int[] series, int at, int order) {
        return zigzag(series[at] - predict(series, at, order));
    }

    private static int predict(int[] series, int at, int order) {
        return order == 2 && at > 1 ? 2 * series[at - 1] - series[at - 2] : series[at - 1];
    }

    private static void writeInFull(long value, BitWriter out) {
        out.write(lengthOf(value) - 1, WIDTH_BITS);
        out.write(value, lengthOf(value));
    }

    private static long readInFull(BitReader in) {
        return in.read((int) in.read(WIDTH_BITS) + 1);
    }

    private static int lengthOf(long value) {
        return 64 - Long.numberOfLeadingZeros(value | 1);
    }

    private static long zigzag(int value) {
        return Integer.toUnsignedLong(value << 1 ^ value >> 31);
    }

    private static int unzigzag(long value) {
        return (int) (value >>> 1) ^ -(int) (value & 1);
    }
}
