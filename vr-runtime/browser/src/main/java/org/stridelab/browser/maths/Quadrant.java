package org.stridelab.browser.maths;

/** An angle as a number of quarter turns, and a rest of at most an eighth of a turn: {@code head + tail}. */
record Quadrant(int turns, double head, double tail) {

    /** A quarter turn in pieces of 33 bits, and what each leaves of it. */
    private static final double[] PIECES = {1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21};

    private static final double[] RESTS = {6.077100506506192e-11, 2.0222662487959506e-21, 8.4784276603689e-32};

    /** Takes the three parts, which spares each sine an object. */
    interface Use {
        double of(int turns, double head, double tail);
    }

    /** The angle is finite. */
    static double reduce(double angle, Use use) {
        int size = Bits.size(angle);
        if (size <= 0x3FE921FB) {
            return use.of(0, angle, 0);
        }
        double x = Math.abs(angle);
        int sign = angle < 0 ? -1 : 1;
        if (size <= 0x413921FB) {
            return size < 0x4002D97C ? second(x, size, sign, use) : near(x, size, sign, use);
        }
        Quadrant found = HugeAngle.reduce(x);
        return use.of(sign * found.turns, sign * found.head, sign * found.tail);
    }

    private static double second(double x, int size, int sign, Use use) {
        boolean cancels = size == 0x3FF921FB;
        double z = cancels ? x - PIECES[0] - PIECES[1] : x - PIECES[0];
        double rest = RESTS[cancels ? 1 : 0];
        double head = z - rest;
        return use.of(sign, sign * head, sign * ((z - head) - rest));
    }

    private static double near(double x, int size, int sign, Use use) {
        int n = (int) (x * 0.6366197723675814 + 0.5);
        double r = x - n * PIECES[0];
        double w = n * RESTS[0];
        double head = r - w;
        if (n >= 32 || size == Bits.high(n * (Math.PI / 2))) {
            // Each further piece makes up for bits that have cancelled.
            for (int piece = 1; piece < 3 && (size >> 20) - (Bits.size(head) >> 20) > 33 * piece - 17; piece++) {
                double t = r;
                w = n * PIECES[piece];
                r = t - w;
                w = n * RESTS[piece] - ((t - r) - w);
                head = r - w;
            }
        }
        return use.of(sign * n, sign * head, sign * ((r - head) - w));
    }
}
