package org.stridelab.runtime.scene;

/** Colours in sRGB, as 0xRRGGBB. A tint has its opacity in the top byte. */
public final class Colours {
    public static final int WHITE = 0xFFFFFF;
    public static final int UNTINTED = 0xFFFFFFFF;

    /** The sky at the horizon, into which distant things fade. */
    public static final int HAZE = 0xD3E9F5;

    private Colours() {}

    public static int tint(int rgb, double opacity) {
        return (int) Math.round(255 * Math.max(0, Math.min(1, opacity))) << 24 | (rgb & WHITE);
    }

    public static int mix(int from, int to, double share) {
        double held = Math.max(0, Math.min(1, share));
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (int) Math.round((from >> shift & 0xFF) * (1 - held) + (to >> shift & 0xFF) * held) << shift;
        }
        return mixed;
    }

    /** Lighter for an amount above 0, darker below. */
    public static int shade(int rgb, double amount) {
        return mix(rgb, amount > 0 ? WHITE : 0, Math.abs(amount));
    }
}
