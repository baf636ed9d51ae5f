package org.stridelab.browser.maths;

/** Sine, cosine and tangent. */
public final class Trigonometry {

    private static final int TINY = 0x3E400000;

    private static final double S1 = -1.66666666666666324348e-01;
    private static final double[] SINE = {
        8.33333333332248946124e-03,
        -1.98412698298579493134e-04,
        2.75573137070700676789e-06,
        -2.50507602534068634195e-08,
        1.58969099521155010221e-10
    };
    private static final double[] COSINE = {
        4.16666666666666019037e-02,
        -1.38888888888741095749e-03,
        2.48015872894767294178e-05,
        -2.75573143513906633035e-07,
        2.08757232129817482790e-09,
        -1.13596475577881948265e-11
    };

    private static final double T0 = 3.33333333333334091986e-01;
    private static final double[] TANGENT_ODD = {
        1.33333333333201242699e-01,
        2.18694882948595424599e-02,
        3.59207910759131235356e-03,
        5.88041240820264096874e-04,
        7.81794442939557092300e-05,
        -1.85586374855275456654e-05
    };
    private static final double[] TANGENT_EVEN = {
        5.39682539762260521377e-02,
        8.86323982359930005737e-03,
        1.45620945432529025516e-03,
        2.46463134818469906812e-04,
        7.14072491382608190305e-05,
        2.59073051863633712884e-05
    };

    private static final Quadrant.Use SINE_OF = Trigonometry::turned;
    private static final Quadrant.Use COSINE_OF = (turns, head, tail) -> turned(turns + 1, head, tail);
    private static final Quadrant.Use TANGENT_OF = (turns, head, tail) -> tangent(head, tail, (turns & 1) == 1);

    private Trigonometry() {}

    public static double sin(double x) {
        if (Bits.size(x) <= 0x3FE921FB) {
            return sine(x, 0, false);
        }
        return reduced(x, SINE_OF);
    }

    public static double cos(double x) {
        return reduced(x, COSINE_OF);
    }

    public static double tan(double x) {
        return reduced(x, TANGENT_OF);
    }

    private static double reduced(double x, Quadrant.Use use) {
        return Double.isFinite(x) ? Quadrant.reduce(x, use) : Double.NaN;
    }

    /** The sine, some quarter turns further on. */
    private static double turned(int quadrant, double head, double tail) {
        double value = (quadrant & 1) == 0 ? sine(head, tail, true) : cosine(head, tail);
        return (quadrant & 2) == 0 ? value : -value;
    }

    private static double sine(double x, double tail, boolean hasTail) {
        if (Bits.size(x) < TINY) {
            return x;
        }
        double z = x * x;
        double v = z * x;
        double r = Series.at(z, SINE);
        return hasTail ? x - ((z * (0.5 * tail - v * r) - tail) - v * S1) : x + v * (S1 + z * r);
    }

    private static double cosine(double x, double tail) {
        int size = Bits.size(x);
        if (size < TINY) {
            return 1;
        }
        double z = x * x;
        double r = z * Series.at(z, COSINE);
        double quarter = size < 0x3FD33333 ? 0 : size > 0x3FE90000 ? 0.28125 : Bits.of(size - 0x00200000, 0);
        return (1 - quarter) - ((0.5 * z - quarter) - (z * r - x * tail));
    }

    /** If it is inverted, it is -1 / tan. */
    private static double tangent(double head, double tail, boolean inverted) {
        int size = Bits.size(head);
        if (size < 0x3E300000) {
            return inverted ? negativeInverse(head, tail) : head;
        }
        boolean mirrored = size >= 0x3FE59428;
        int sign = head < 0 ? -1 : 1;
        double x = mirrored ? (Math.PI / 4 - sign * head) + (3.06161699786838301793e-17 - sign * tail) : head;
        double y = mirrored ? 0 : tail;
        double z = x * x;
        double s = z * x;
        double r = y + z * (s * (Series.at(z * z, TANGENT_ODD) + z * Series.at(z * z, TANGENT_EVEN)) + y) + T0 * s;
        double w = x + r;
        if (mirrored) {
            double v = inverted ? -1 : 1;
            return sign * (v - 2 * (x - (w * w / (w + v) - r)));
        }
        return inverted ? negativeInverse(x, r) : w;
    }

    private static double negativeInverse(double head, double tail) {
        double z = Bits.head(head + tail);
        double a = -1 / (head + tail);
        double t = Bits.head(a);
        return t + a * ((1 + t * z) + t * (tail - (z - head)));
    }
}
