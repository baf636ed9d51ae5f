package org.stridelab.protocols.recording;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One tick's values as stored: each {@link Channel}, then the technique's own. Quantities count ten-thousandths. */
public final class Frame {
    public static final int DECIMAL_PLACES = 4;
    /** Stored for a technique's channel that has no value. No quantity comes near it. */
    public static final int UNSET = Integer.MIN_VALUE;

    private static final double UNITS_PER_ONE = 10_000;

    private final int[] values;

    public Frame(int[] values) {
        if (values.length < Channel.COUNT) {
            throw new IllegalArgumentException("a frame has at least " + Channel.COUNT + " channels");
        }
        this.values = values.clone();
    }

    public static int quantise(double value) {
        return (int) Math.rint(value * UNITS_PER_ONE);
    }

    public static double quantity(int stored) {
        return stored / UNITS_PER_ONE;
    }

    public int channels() {
        return values.length;
    }

    public int stored(int channel) {
        return values[channel];
    }

    public double get(Channel channel) {
        return channel.isFlag() ? values[channel.index()] : quantity(values[channel.index()]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Frame frame && Arrays.equals(values, frame.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
