package org.stridelab.protocols.recording;

/** The simulation's clock. Tick n is sampled n / 90 s after the first; a pause runs no ticks. */
public final class Ticks {
    public static final int PER_SECOND = 90;
    public static final double SECONDS_EACH = 1.0 / PER_SECOND;

    private Ticks() {}

    public static double seconds(double ticks) {
        return ticks / PER_SECOND;
    }

    /** The nearest whole number of ticks. */
    public static int in(double seconds) {
        return (int) Math.round(seconds * PER_SECOND);
    }
}
