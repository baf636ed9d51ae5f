package org.stridelab.browser.maths;

/** Functions that have one right result. */
public final class Exact {

    private Exact() {}

    /** Java's {@code %}. */
    public static double modulo(double x, double y) {
        double rest = Math.abs(x);
        double divisor = Math.abs(y);
        if (!(rest < Double.POSITIVE_INFINITY && divisor > 0)) {
            return Double.NaN;
        }
        // Long division in base two, where no subtraction rounds.
        double multiple = divisor;
        while (multiple <= rest - multiple) {
            multiple *= 2;
        }
        for (; rest >= divisor; multiple /= 2) {
            rest -= rest >= multiple ? multiple : 0;
        }
        return Bits.high(x) < 0 ? -rest : rest;
    }

    public static double remainder(double x, double y) {
        double divisor = Math.abs(y);
        double rest = Math.abs(modulo(x, divisor + divisor));
        if (rest > divisor - rest) {
            rest -= divisor;
            rest -= rest >= divisor - rest ? divisor : 0;
        }
        return Bits.high(x) < 0 ? -rest : rest;
    }

    public static double rint(double x) {
        // From 2^52 on, a double has no fraction, and addition rounds to even.
        if (x == 0 || !(Math.abs(x) < 0x1p52)) {
            return x;
        }
        double size = Math.abs(x) + 0x1p52 - 0x1p52;
        return x < 0 ? -size : size;
    }

    /** To the nearest whole number, and up from a half. */
    public static double round(double x) {
        double below = Math.floor(x);
        return x - below >= 0.5 ? below + 1 : below;
    }

    /** Rounds only once, in the last step. */
    public static double scalb(double x, int power) {
        int left = Math.max(-2200, Math.min(2200, power));
        int step = left < 0 ? -512 : 512;
        double scaled = x * Bits.twoTo(left % 512);
        for (int steps = left / step; steps > 0; steps--) {
            scaled *= Bits.twoTo(step);
        }
        return scaled;
    }

    public static double ulp(double x) {
        return Double.isFinite(x) ? scalb(1, Math.max(1, Bits.size(x) >> 20) - 1075) : Math.abs(x);
    }
}
