package org.stridelab.browser.maths;

/** Payne and Hanek's reduction of an angle beyond 2^19 quarter turns. It multiplies by 2/pi in digits of 24 bits. */
final class HugeAngle {

    private static final int[] TWO_OVER_PI = {
        0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB, 0xC561B7,
        0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C,
        0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11,
        0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7,
        0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E,
        0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA, 0x73A8C9, 0x60E27B, 0xC08C6B
    };

    private static final double[] HALF_PI = {
        1.570796251296997, 7.549789415861596e-8, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29
    };

    private static final int FEWEST = 4;
    private static final int BASE = 1 << 24;

    private final double[] angle = new double[3];

    /** How many digits of 2/pi would give only whole turns. */
    private final int skipped;

    /** The product's fraction, with the least digit first. */
    private final int[] digits = new int[20];

    private int count = FEWEST;
    private int exponent;
    private int turns;
    private boolean overshoots;

    private HugeAngle(double x) {
        int power = (Bits.high(x) >> 20) - 1046;
        double z = Bits.withHigh(x, Bits.high(x) - (power << 20));
        for (int i = 0; i < angle.length; i++) {
            angle[i] = (int) z;
            z = (z - angle[i]) * BASE;
        }
        skipped = Math.max(0, (power - 3) / 24);
        exponent = power - 24 * (skipped + 1);
    }

    /** The angle is positive. */
    static Quadrant reduce(double x) {
        HugeAngle angle = new HugeAngle(x);
        double z = angle.multiply();
        while (z == 0 && angle.hasCancelled()) {
            int more = 1;
            while (angle.digits[FEWEST - more] == 0) {
                more++;
            }
            angle.count += more;
            z = angle.multiply();
        }
        return angle.toRadians(angle.addFirstDigit(z));
    }

    /** Gives the part of the fraction that stands before its digits. */
    private double multiply() {
        double z = product(count);
        for (int i = 0; i < count; i++) {
            double carry = (int) (z / BASE);
            digits[i] = (int) (z - BASE * carry);
            z = product(count - 1 - i) + carry;
        }
        z *= Bits.twoTo(exponent);
        z -= 8 * Math.floor(z * 0.125);
        turns = (int) z;
        z -= turns;
        int bits = 24 - exponent;
        if (exponent > 0) {
            turns += digits[count - 1] >> bits;
            digits[count - 1] &= (1 << bits) - 1;
        }
        overshoots = exponent >= 0 ? digits[count - 1] >> (bits - 1) != 0 : z >= 0.5;
        return overshoots ? complement(z) : z;
    }

    private double product(int place) {
        double sum = 0;
        for (int j = 0; j < angle.length && j <= skipped + place; j++) {
            sum += angle[j] * TWO_OVER_PI[skipped + place - j];
        }
        return sum;
    }

    /** More than half a quarter turn is one more, less the rest. */
    private double complement(double z) {
        turns++;
        int borrow = 0;
        for (int i = 0; i < count; i++) {
            int digit = digits[i];
            digits[i] = (BASE - digit - borrow) & (BASE - 1);
            borrow = digit == 0 ? borrow : 1;
        }
        if (exponent > 0) {
            digits[count - 1] &= (BASE >> exponent) - 1;
        }
        return exponent >= 0 ? z : 1 - z - borrow * Bits.twoTo(exponent);
    }

    private boolean hasCancelled() {
        int any = 0;
        for (int i = FEWEST; i < count; i++) {
            any |= digits[i];
        }
        return any == 0;
    }

    /** Gives the place of the first digit that is not zero. */
    private int addFirstDigit(double z) {
        int first = count;
        double whole = z * Bits.twoTo(-exponent);
        digits[first] = (int) whole & (BASE - 1);
        if (whole >= BASE) {
            digits[first] = (int) (whole - BASE * Math.floor(whole / BASE));
            digits[++first] = (int) (whole / BASE);
            exponent += 24;
        }
        while (digits[first] == 0) {
            first--;
            exponent -= 24;
        }
        return first;
    }

    private Quadrant toRadians(int first) {
        double[] terms = new double[first + 1];
        for (int place = 0; place <= first; place++) {
            for (int k = 0; k <= FEWEST && k <= place; k++) {
                terms[place] += HALF_PI[k] * (Bits.twoTo(exponent - 24 * (place - k)) * digits[first - place + k]);
            }
        }
        double head = 0;
        for (int place = first; place >= 0; place--) {
            head += terms[place];
        }
        double tail = terms[0] - head;
        for (int place = 1; place <= first; place++) {
            tail += terms[place];
        }
        return overshoots ? new Quadrant(turns, -head, -tail) : new Quadrant(turns, head, tail);
    }
}
