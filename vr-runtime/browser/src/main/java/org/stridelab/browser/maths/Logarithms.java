package org.stridelab.browser.maths;

import static org.stridelab.browser.maths.Exponentials.LN2_HEAD;
import static org.stridelab.browser.maths.Exponentials.LN2_TAIL;

/** The natural and the common logarithm. */
public final class Logarithms {

    private static final double[] ALL = {
        0.6666666666666735,
        0.3999999999940942,
        0.2857142874366239,
        0.22222198432149784,
        0.1818357216161805,
        0.15313837699209373,
        0.14798198605116586
    };
    private static final double[] ODD = {ALL[0], ALL[2], ALL[4], ALL[6]};
    private static final double[] EVEN = {ALL[1], ALL[3], ALL[5]};

    private static final int FRACTION = 0x000FFFFF;

    private Logarithms() {}

    public static double log(double number) {
        if (!(number > 0 && number < Double.POSITIVE_INFINITY)) {
            return beyond(number);
        }
        boolean subnormal = number < Double.MIN_NORMAL;
        double x = subnormal ? number * 0x1p54 : number;
        int fraction = Bits.high(x) & FRACTION;
        // One that is above the root of 2 is halved.
        int halved = (fraction + 0x95F64) & 0x100000;
        int k = (Bits.high(x) >> 20) - 1023 - (subnormal ? 54 : 0) + (halved >> 20);
        double f = Bits.withHigh(x, fraction | (halved ^ Bits.ONE)) - 1;
        if ((FRACTION & (2 + fraction)) < 3) {
            return k * LN2_HEAD - ((f * f * (0.5 - 0.3333333333333333 * f) - k * LN2_TAIL) - f);
        }
        double s = f / (2 + f);
        double z = s * s;
        double w = z * z;
        double r = z * Series.at(w, ODD) + w * Series.at(w, EVEN);
        if (((fraction - 0x6147A) | (0x6B851 - fraction)) > 0) {
            double halfSquare = 0.5 * f * f;
            return k * LN2_HEAD - ((halfSquare - (s * (halfSquare + r) + k * LN2_TAIL)) - f);
        }
        return k * LN2_HEAD - ((s * (f - r) - k * LN2_TAIL) - f);
    }

    public static double log10(double number) {
        if (!(number > 0 && number < Double.POSITIVE_INFINITY)) {
            return beyond(number);
        }
        boolean subnormal = number < Double.MIN_NORMAL;
        double x = subnormal ? number * 0x1p54 : number;
        int k = (Bits.high(x) >> 20) - 1023 - (subnormal ? 54 : 0);
        int halved = k < 0 ? 1 : 0;
        double reduced = Bits.withHigh(x, (Bits.high(x) & FRACTION) | ((1023 - halved) << 20));
        double y = k + halved;
        return y * 3.694239077158931e-13 + 0.4342944819032518 * log(reduced) + y * 0.30102999566361177;
    }

    public static double log1p(double x) {
        if (!(x > -1 && x < Double.POSITIVE_INFINITY)) {
            return beyond(1 + x);
        }
        int size = Bits.size(x);
        if (size < 0x3E200000) {
            return size < 0x3C900000 ? x : x - x * x * 0.5;
        }
        if (x > 0 ? size < 0x3FDA827A : size <= 0x3FD2BEC3) {
            return combined(x, 0, 0);
        }
        boolean huge = size >= 0x43400000;
        double u = huge ? x : 1 + x;
        int k = (Bits.high(u) >> 20) - 1023;
        double lost = k > 0 ? 1 - (u - x) : x - (u - 1);
        return ofSum(u, k, huge ? 0 : lost / u);
    }

    private static double ofSum(double u, int exponent, double c) {
        int fraction = Bits.high(u) & FRACTION;
        int halved = fraction < 0x6A09E ? 0 : 1;
        int k = exponent + halved;
        double f = Bits.withHigh(u, fraction | ((1023 - halved) << 20)) - 1;
        if ((halved == 0 ? fraction : (0x100000 - fraction) >> 2) != 0) {
            return combined(f, k, c);
        }
        return k * LN2_HEAD - ((0.5 * f * f * (1 - 0.6666666666666666 * f) - (k * LN2_TAIL + c)) - f);
    }

    private static double combined(double f, int k, double c) {
        double halfSquare = 0.5 * f * f;
        double s = f / (2 + f);
        double z = s * s;
        double small = s * (halfSquare + z * Series.at(z, ALL));
        return k == 0 ? f - (halfSquare - small) : k * LN2_HEAD - ((halfSquare - (small + (k * LN2_TAIL + c))) - f);
    }

    private static double beyond(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : x > 0 ? x : Double.NaN;
    }
}
