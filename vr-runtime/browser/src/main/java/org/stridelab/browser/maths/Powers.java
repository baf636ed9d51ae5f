package org.stridelab.browser.maths;

/** Powers and roots. */
public final class Powers {

    private static final double[] L = {
        0.5999999999999946,
        0.4285714285785502,
        0.33333332981837743,
        0.272728123808534,
        0.23066074577556175,
        0.20697501780033842
    };

    /** 2 / (3 ln 2), whole and in two parts. */
    private static final double CP = 0.9617966939259756;

    private static final double CP_HEAD = 0.9617967009544373;
    private static final double CP_TAIL = -7.028461650952758e-9;

    /** A number with more bits than a double has. */
    private record Sum(double head, double tail) {}

    private Powers() {}

    public static double pow(double x, double y) {
        if (y == 0 || y == 1) {
            return y == 0 ? 1 : x;
        }
        if (y == 2 || y == -1) {
            return y == 2 ? x * x : 1 / x;
        }
        boolean whole = Math.floor(y) == y;
        if (Double.isNaN(x) || Double.isNaN(y) || (x < 0 && Double.isFinite(x) && !whole)) {
            return Double.NaN;
        }
        boolean odd = whole && Math.floor(y / 2) != y / 2;
        double size = ofSize(Math.abs(x), y);
        return odd && Bits.high(x) < 0 ? -size : size;
    }

    public static double cbrt(double number) {
        if (number == 0 || !Double.isFinite(number)) {
            return number;
        }
        double x = Math.abs(number);
        double t = x < Double.MIN_NORMAL
                ? Bits.withHigh(x * 0x1p54, Bits.high(x * 0x1p54) / 3 + 696_219_795)
                : Bits.of(Bits.high(x) / 3 + 715_094_163, 0);
        double s = 19.0 / 35 + t * t / x * t;
        t *= 5.0 / 14 + 45.0 / 28 / (s + 99.0 / 70 + -864.0 / 1225 / s);
        t = Bits.of(Bits.high(t) + 1, 0);
        double r = x / (t * t);
        t += t * ((r - t) / (t + t + r));
        return number < 0 ? -t : t;
    }

    public static double hypot(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            return Double.isInfinite(x) || Double.isInfinite(y) ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        double a = Math.max(Math.abs(x), Math.abs(y));
        double b = Math.min(Math.abs(x), Math.abs(y));
        if (b == 0 || Bits.high(a) - Bits.high(b) > 60 << 20) {
            return a + b;
        }
        double scale = 1;
        if (Bits.high(a) > 0x5F300000) {
            scale = 0x1p-600;
        } else if (Bits.high(b) < 0x20B00000) {
            scale = b < Double.MIN_NORMAL ? 0x1p1022 : 0x1p600;
        }
        return diagonal(a * scale, b * scale) / scale;
    }

    private static double diagonal(double a, double b) {
        double w = a - b;
        if (w > b) {
            double head = Bits.head(a);
            return Math.sqrt(head * head - (b * -b - (a - head) * (a + head)));
        }
        double head = Bits.head(a + a);
        double bHead = Bits.head(b);
        return Math.sqrt(head * bHead - (w * -w - (head * (b - bHead) + (a + a - head) * b)));
    }

    /** Neither is NaN, and x is not negative. */
    private static double ofSize(double x, double y) {
        if (x == 1) {
            return Double.isInfinite(y) ? Double.NaN : 1;
        }
        if (y == 0.5) {
            return Math.sqrt(x);
        }
        boolean huge = Bits.size(y) > 0x41E00000;
        int high = Bits.high(x);
        if (x == 0
                || Double.isInfinite(x)
                || Bits.size(y) > 0x43F00000
                || (huge && (high < Bits.ONE - 1 || high > Bits.ONE))) {
            return (x > 1) == (y > 0) ? Double.POSITIVE_INFINITY : 0;
        }
        Sum log = huge ? log2NearOne(x - 1) : log2(x);
        double yHead = Bits.head(y);
        return twoTo(yHead * log.head, (y - yHead) * log.head + y * log.tail);
    }

    private static Sum log2NearOne(double t) {
        double w = t * t * (0.5 - t * (0.3333333333333333 - t * 0.25));
        double u = 1.4426950216293335 * t;
        double v = t * 1.9259629911266175e-8 - w * Exponentials.OVER_LN2;
        double head = Bits.head(u + v);
        return new Sum(head, v - (head - u));
    }

    private static Sum log2(double number) {
        boolean subnormal = number < Double.MIN_NORMAL;
        double normal = subnormal ? number * 0x1p53 : number;
        int fraction = Bits.high(normal) & 0x000FFFFF;
        // The number is brought near 1, or near 1.5.
        int halved = fraction >= 0xBB67A ? 1 : 0;
        int k = fraction > 0x3988E ? 1 - halved : 0;
        int n = (Bits.high(normal) >> 20) - 1023 - (subnormal ? 53 : 0) + halved;
        int high = fraction | ((1023 - halved) << 20);
        double x = Bits.withHigh(normal, high);
        double base = 1 + 0.5 * k;

        double u = x - base;
        double v = 1 / (x + base);
        double s = u * v;
        double sHead = Bits.head(s);
        double tHead = Bits.of(((high >> 1) | 0x20000000) + 0x00080000 + (k << 18), 0);
        double sTail = v * ((u - sHead * tHead) - sHead * (x - (tHead - base)));

        double square = s * s;
        double r = square * square * Series.at(square, L) + sTail * (sHead + s);
        square = sHead * sHead;
        tHead = Bits.head(3 + square + r);
        u = sHead * tHead;
        v = sTail * tHead + (r - ((tHead - 3) - square)) * s;

        double pHead = Bits.head(u + v);
        double zHead = CP_HEAD * pHead;
        double zTail = CP_TAIL * pHead + (v - (pHead - u)) * CP + k * 1.350039202129749e-8;
        double baseHead = k * 0.5849624872207642;
        double head = Bits.head(zHead + zTail + baseHead + n);
        return new Sum(head, zTail - (head - n - baseHead - zHead));
    }

    private static double twoTo(double whole, double tail) {
        double z = tail + whole;
        if (z > 1024 || (z == 1024 && tail + 8.008566259537294e-17 > z - whole)) {
            return Double.POSITIVE_INFINITY;
        }
        if (z < -1075 || (z == -1075 && tail <= z - whole)) {
            return 0;
        }
        int n = Bits.size(z) > 0x3FE00000 ? (int) (z < 0 ? z - 0.5 : z + 0.5) : 0;
        double head = whole - n;
        double t = Bits.head(tail + head);
        double u = t * 0.6931471824645996;
        double v = (tail - (t - head)) * 0.6931471805599453 + t * -1.904654299957768e-9;
        z = u + v;
        double w = v - (z - u);
        double c = Exponentials.remez(z);
        return Exponentials.scaled(1 - ((z * c / (c - 2) - (w + z * w)) - z), n);
    }
}
