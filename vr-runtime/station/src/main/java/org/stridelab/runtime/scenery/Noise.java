package org.stridelab.runtime.scenery;

/** Smooth, repeatable unevenness. */
final class Noise {
    private Noise() {}

    /** From 0 to 1, changing over distances of about 1. */
    static double smooth(double x, double z) {
        int column = (int) Math.floor(x);
        int row = (int) Math.floor(z);
        double across = ramp(0, 1, x - column);
        double near = org.joml.Math.lerp(at(column, row), at(column + 1, row), across);
        double far = org.joml.Math.lerp(at(column, row + 1), at(column + 1, row + 1), across);
        return org.joml.Math.lerp(near, far, ramp(0, 1, z - row));
    }

    /** From 0 to 1, unrelated to its neighbours: one step of SplitMix64 (Steele, Lea and Flood, 2014). */
    static double at(int column, int row) {
        long bits = (long) column * 73_856_093 + (long) row * 1_000_000_007 + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return ((bits ^ (bits >>> 31)) >>> 11) * 0x1p-53;
    }

    /** Eases from 0 to 1 as the value goes from one bound to the other. */
    static double ramp(double from, double to, double value) {
        double share = Math.max(0, Math.min(1, (value - from) / (to - from)));
        return share * share * (3 - 2 * share);
    }
}
