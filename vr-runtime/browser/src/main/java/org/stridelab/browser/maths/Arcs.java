package org.stridelab.browser.maths;

/** The inverses of sine, cosine and tangent. */
public final class Arcs {

    private static final double HALF_PI = Math.PI / 2;
    private static final double HALF_PI_TAIL = 6.12323399573676603587e-17;
    private static final double PI_TAIL = 2 * HALF_PI_TAIL;

    private static final double[] ABOVE = {
        1.66666666666666657415e-01,
        -3.25565818622400915405e-01,
        2.01212532134862925881e-01,
        -4.00555345006794114027e-02,
        7.91534994289814532176e-04,
        3.47933107596021167570e-05
    };
    private static final double[] BELOW = {
        1,
        -2.40339491173441421878e+00,
        2.02094576023350569471e+00,
        -6.88283971605453293030e-01,
        7.70381505559019352791e-02
    };

    /** The arc tangents of 0.5, 1, 1.5 and infinity. */
    private static final double[] HEADS = {4.63647609000806093515e-01, Math.PI / 4, 9.82793723247329054082e-01, HALF_PI
    };

    private static final double[] TAILS = {
        2.26987774529616870924e-17, HALF_PI_TAIL / 2, 1.39033110312309984516e-17, HALF_PI_TAIL
    };

    private static final double[] EVEN = {
        3.33333333333329318027e-01,
        1.42857142725034663711e-01,
        9.09088713343650656196e-02,
        6.66107313738753120669e-02,
        4.97687799461593236017e-02,
        1.62858201153657823623e-02
    };
    private static final double[] ODD = {
        -1.99999999998764832476e-01,
        -1.11111104054623557880e-01,
        -7.69187620504482999495e-02,
        -5.83357013379057348645e-02,
        -3.65315727442169155270e-02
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
