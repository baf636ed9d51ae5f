package org.stridelab.browser.maths;

import org.teavm.classlib.PlatformDetector;
import org.teavm.jso.typedarrays.Float64Array;
import org.teavm.jso.typedarrays.Int32Array;

/** A double as two words. The high one has the sign, the exponent and 20 bits of the fraction. */
final class Bits {

    /** The high word of infinity. */
    static final int INFINITE = 0x7FF00000;

    /** The high word of 1. */
    static final int ONE = 0x3FF00000;

    /** In JavaScript a {@code long} is a slow object. */
    private static final class Views {
        static final Float64Array WHOLE = new Float64Array(1);
        static final Int32Array WORDS = new Int32Array(WHOLE.getBuffer());
    }

    private Bits() {}

    static int high(double x) {
        return word(x, 1);
    }

    static int low(double x) {
        return word(x, 0);
    }

    /** The high word without the sign. */
    static int size(double x) {
        return high(x) & Integer.MAX_VALUE;
    }

    static double of(int high, int low) {
        if (PlatformDetector.isJavaScript()) {
            Views.WORDS.set(0, low);
            Views.WORDS.set(1, high);
            return Views.WHOLE.get(0);
        }
        return Double.longBitsToDouble(((long) high << 32) | (low & 0xFFFFFFFFL));
    }

    static double withHigh(double x, int high) {
        return of(high, low(x));
    }

    /** With the low word cleared, so that a product of two is exact. */
    static double head(double x) {
        return of(high(x), 0);
    }

    /** For a power from -1022 to 1023. */
    static double twoTo(int power) {
        return of((power + 1023) << 20, 0);
    }

    private static int word(double x, int place) {
        if (PlatformDetector.isJavaScript()) {
            Views.WHOLE.set(0, x);
            return Views.WORDS.get(place);
        }
        return (int) (Double.doubleToRawLongBits(x) >> (32 * place));
    }
}
