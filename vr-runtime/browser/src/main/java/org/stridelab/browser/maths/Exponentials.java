package org.stridelab.browser.maths;

/** The exponential function, and the hyperbolic ones. */
public final class Exponentials {

    static final double LN2_HEAD = 0.6931471803691238;
    static final double LN2_TAIL = 1.9082149292705877e-10;
    static final double OVER_LN2 = 1.4426950408889634;

    private static final double LARGEST = 709.782712893384;
    private static final double SMALLEST = -745.1332191019411;
    private static final double[] P = {
        0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-5, -1.6533902205465252e-6, 4.1381367970572385e-8
    };
    private static final double[] Q = {
        1,
        -0.03333333333333313,
        0.0015873015872548146,
        -7.93650757867488e-5,
        4.008217827329362e-6,
        -2.0109921818362437e-7
    };

    /** The high word of 22, from which on e^-x is lost beside e^x. */
    private static final int LOPSIDED = 0x40360000;

    private Exponentials() {}

    public static double exp(double x) {
        if (!(x <= LARGEST)) {
            return x * Double.POSITIVE_INFINITY;
        }
        if (x < SMALLEST) {
            return 0;
        }
        if (Bits.size(x) < 0x3E300000) {
            return 1 + x;
        }
        int k = doublings(x);
        double head = x - k * LN2_HEAD;
        double tail = k * LN2_TAIL;
        double r = head - tail;
        double c = remez(r);
        return k == 0 ? 1 - (r * c / (c - 2) - r) : scaled(1 - ((tail - r * c / (2 - c)) - head), k);
    }

    public static double expm1(double x) {
        int size = Bits.size(x);
        if (!(x <= LARGEST)) {
            return x * Double.POSITIVE_INFINITY;
        }
        if (size >= 0x4043687A && x < 0) {
            return -1;
        }
        if (size < 0x3C900000) {
            return x;
        }
        int k = doublings(x);
        double head = x - k * LN2_HEAD;
        double r = head - k * LN2_TAIL;
        double half = 0.5 * r;
        double square = r * half;
        double series = Series.at(square, Q);
        double t = 3 - series * half;
        double e = square * ((series - t) / (6 - r * t));
        if (k == 0) {
            return r - (r * e - square);
        }
        double c = (head - r) - k * LN2_TAIL;
        return doubledLessOne(r, r * (e - c) - c - square, k);
    }

    public static double sinh(double x) {
        int size = Bits.size(x);
        if (size < 0x3E300000) {
            return x;
        }
        double half = x < 0 ? -0.5 : 0.5;
        if (size >= LOPSIDED) {
            return timesExp(half, Math.abs(x));
        }
        double t = expm1(Math.abs(x));
        return half * (size < Bits.ONE ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
    }

    public static double cosh(double x) {
        int size = Bits.size(x);
        if (size >= LOPSIDED) {
            return timesExp(0.5, Math.abs(x));
        }
        if (size < 0x3FD62E43) {
            double t = expm1(Math.abs(x));
            double w = 1 + t;
            return size < 0x3C800000 ? w : 1 + t * t / (w + w);
        }
        double t = exp(Math.abs(x));
        return 0.5 * t + 0.5 / t;
    }

    public static double tanh(double x) {
        int size = Bits.size(x);
        if (size < 0x3C800000 || Double.isNaN(x)) {
            return x * (1 + x);
        }
        double z = 1;
        if (size < Bits.ONE) {
            double t = expm1(-2 * Math.abs(x));
            z = -t / (t + 2);
        } else if (size < LOPSIDED) {
            z = 1 - 2 / (expm1(2 * Math.abs(x)) + 2);
        }
        return x < 0 ? -z : z;
    }

    /** The part of the approximation that {@code pow} shares. */
    static double remez(double r) {
        return r - r * r * Series.at(r * r, P);
    }

    /** For a number near 1. */
    static double scaled(double y, int k) {
        return k >= -1021
                ? Bits.withHigh(y, Bits.high(y) + (k << 20))
                : scaled(y, Math.max(k + 1000, -1021)) * 0x1p-1000;
    }

    private static int doublings(double x) {
        int size = Bits.size(x);
        int sign = x < 0 ? -1 : 1;
        return size <= 0x3FD62E42 ? 0 : size < 0x3FF0A2B2 ? sign : (int) (OVER_LN2 * x + 0.5 * sign);
    }

    private static double doubledLessOne(double r, double e, int k) {
        if (k == -1) {
            return 0.5 * (r - e) - 0.5;
        }
        if (k == 1) {
            return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
        }
        if (k <= -2 || k > 56) {
            return scaled(1 - (e - r), k) - 1;
        }
        return scaled(k < 20 ? (1 - Bits.twoTo(-k)) - (e - r) : r - (e + Bits.twoTo(-k)) + 1, k);
    }

    /** In two halves where e^x alone would overflow. */
    private static double timesExp(double factor, double x) {
        if (Bits.size(x) < 0x40862E42) {
            return factor * exp(x);
        }
        double root = exp(0.5 * x);
        return factor * root * root;
    }
}
