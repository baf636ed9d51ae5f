package org.stridelab.runtime.legs;

/** The small functions that make movement smooth. */
final class Curves {
    private Curves() {}

    static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    /** 0 up to {@code from}, 1 from {@code to} on, and without a kink between. */
    static double ramp(double value, double from, double to) {
        double t = clamp((value - from) / (to - from), 0, 1);
        return t * t * (3 - 2 * t);
    }

    /** The share of the way to its aim that a lagging value covers in this time. */
    static double catchUp(double elapsedS, double lagS) {
        return 1 - Math.exp(-elapsedS / lagS);
    }

    /** A swinging foot's height, which peaks at 1 a third of the way through. */
    static double rise(double progress) {
        return 3 * (1 - progress) * (1 - progress) * progress * 9 / 4;
    }

    /** The shorter way round. */
    static double turn(double fromRad, double toRad) {
        double turnRad = toRad - fromRad;
        return turnRad - 2 * Math.PI * Math.rint(turnRad / (2 * Math.PI));
    }
}
