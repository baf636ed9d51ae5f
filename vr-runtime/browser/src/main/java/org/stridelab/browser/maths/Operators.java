package org.stridelab.browser.maths;

import org.teavm.interop.NoSideEffects;
import org.teavm.jso.JSBody;

/** What the compiler's {@code Arithmetic} puts in place of operators and casts that TeaVM gets wrong. */
public final class Operators {

    private Operators() {}

    public static double negate(double x) {
        return x * -1;
    }

    public static float negate(float x) {
        return x * -1;
    }

    public static double modulo(double x, double y) {
        return Exact.modulo(x, y);
    }

    public static float modulo(float x, float y) {
        return (float) Exact.modulo(x, y);
    }

    public static int toInt(double x) {
        return Double.isNaN(x) ? 0 : x >= 0x1p31 ? Integer.MAX_VALUE : x <= -0x1p31 ? Integer.MIN_VALUE : (int) x;
    }

    public static int toInt(float x) {
        return toInt((double) x);
    }

    public static long toLong(double x) {
        return Double.isNaN(x) ? 0 : x >= 0x1p63 ? Long.MAX_VALUE : x <= -0x1p63 ? Long.MIN_VALUE : (long) x;
    }

    public static long toLong(float x) {
        return toLong((double) x);
    }

    public static float rounded(float x) {
        return fround(x);
    }

    public static double bracketed(double x) {
        return plus(x);
    }

    @NoSideEffects
    @JSBody(params = "x", script = "return Math.fround(x);")
    private static native float fround(float x);

    @NoSideEffects
    @JSBody(params = "x", script = "return +x;")
    private static native double plus(double x);
}
