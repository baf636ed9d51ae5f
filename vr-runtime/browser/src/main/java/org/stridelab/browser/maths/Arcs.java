package org.stridelab.browser.maths;

/** The inverses of sine, cosine and tangent. */
public final class Arcs {

    private static final double HALF_PI = Math.PI / 2;
    private static final double HALF_PI_TAIL = 6.123233995736766e-17;
    private static final double PI_TAIL = 2 * HALF_PI_TAIL;

    private static final double[] ABOVE = {
        0.16666666666666666,
        -0.3255658186224009,
        0.20121253213486293,
        -0.04005553450067941,
        0.0007915349942898145,
        3.479331075960212e-5
    };
    private static final double[] BELOW = {
        1, -2.403394911734414, 2.0209457602335057, -0.6882839716054533, 0.07703815055590194
    };

    /** The arc tangents of 0.5, 1, 1.5 and infinity. */
    private static final double[] HEADS = {0.4636476090008061, Math.PI / 4, 0.982793723247329, HALF_PI};

    private static final double[] TAILS = {
        2.2698777452961687e-17, HALF_PI_TAIL / 2, 1.3903311031230998e-17, HALF_PI_TAIL
    };

    private static final double[] EVEN = {
        0.3333333333333293,
        0.14285714272503466,
        0.09090887133436507,
        0.06661073137387531,
        0.049768779946159324,
        0.016285820115365782
    };
    private static final double[] ODD = {
        -0.19999999999876483, -0.11111110405462356, -0.0769187620504483, -0.058335701337905735, -0.036531572744216916
    };

    private Arcs() {}

    public static double asin(double x) {
        int size = Bits.size(x);
        if (size >= Bits.ONE) {
            return Math.abs(x) == 1 ? x * HALF_PI : Double.NaN;
        }
        if (size < 0x3FE00000) {
            return size < 0x3E400000 ? x : x + x * ratio(x * x);
        }
        double t = (1 - Math.abs(x)) * 0.5;
        double s = Math.sqrt(t);
        double arc;
        if (size >= 0x3FEF3333) {
            arc = HALF_PI - (2 * (s + s * ratio(t)) - HALF_PI_TAIL);
        } else {
            double w = Bits.head(s);
            double p = 2 * s * ratio(t) - (HALF_PI_TAIL - 2 * ((t - w * w) / (s + w)));
            arc = Math.PI / 4 - (p - (Math.PI / 4 - 2 * w));
        }
        return x > 0 ? arc : -arc;
    }

    public static double acos(double x) {
        int size = Bits.size(x);
        if (size >= Bits.ONE) {
            return x == 1 ? 0 : x == -1 ? Math.PI : Double.NaN;
        }
        if (size < 0x3FE00000) {
            return size <= 0x3C600000 ? HALF_PI : HALF_PI - (x - (HALF_PI_TAIL - x * ratio(x * x)));
        }
        double z = (1 - Math.abs(x)) * 0.5;
        double s = Math.sqrt(z);
        if (x < 0) {
            return Math.PI - 2 * (s + (ratio(z) * s - HALF_PI_TAIL));
        }
        double head = Bits.head(s);
        return 2 * (head + (ratio(z) * s + (z - head * head) / (s + head)));
    }

    public static double atan(double x) {
        int size = Bits.size(x);
        if (size < 0x3E200000 || Double.isNaN(x)) {
            return x;
        }
        if (size < 0x3FDC0000) {
            return x - correction(x);
        }
        double arc = size >= 0x44100000 ? HALF_PI : fromNearest(Math.abs(x), size);
        return x < 0 ? -arc : arc;
    }

    public static double atan2(double y, double x) {
        if (Double.isNaN(x) || Double.isNaN(y)) {
            return Double.NaN;
        }
        if (x == 1) {
            return atan(y);
        }
        double arc = upperArc(Math.abs(y), x);
        return Bits.high(y) < 0 ? -arc : arc;
    }

    private static double upperArc(double y, double x) {
        boolean left = Bits.high(x) < 0;
        if (Double.isInfinite(x) && Double.isInfinite(y)) {
            return (left ? 3 : 1) * (Math.PI / 4);
        }
        if (y == 0 || Double.isInfinite(x)) {
            return left ? Math.PI : 0;
        }
        if (x == 0 || Double.isInfinite(y)) {
            return HALF_PI;
        }
        int steepness = (Bits.size(y) - Bits.size(x)) >> 20;
        double z = steepness > 60 ? HALF_PI : atan(Math.abs(y / x));
        return left ? Math.PI - (z - PI_TAIL) : z;
    }

    private static double ratio(double t) {
        return t * Series.at(t, ABOVE) / Series.at(t, BELOW);
    }

    private static double fromNearest(double x, int size) {
        int nearest = size < 0x3FE60000 ? 0 : size < 0x3FF30000 ? 1 : size < 0x40038000 ? 2 : 3;
        double rest = switch (nearest) {
            case 0 -> (2 * x - 1) / (2 + x);
            case 1 -> (x - 1) / (x + 1);
            case 2 -> (x - 1.5) / (1 + 1.5 * x);
            default -> -1 / x;
        };
        return HEADS[nearest] - ((correction(rest) - TAILS[nearest]) - rest);
    }

    private static double correction(double x) {
        double z = x * x;
        double w = z * z;
        return x * (z * Series.at(w, EVEN) + w * Series.at(w, ODD));
    }
}
