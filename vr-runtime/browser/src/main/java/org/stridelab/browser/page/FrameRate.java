package org.stridelab.browser.page;

import java.util.Arrays;

/** A display's rate where the browser does not name it: the best that it has kept up, since a slow program gets fewer frames. */
public final class FrameRate {
    private static final int USUAL_HZ = 60;
    private static final int FRAMES = 31;

    /** How many of the last frames came at each rate in Hz. */
    private final int[] counts = new int[361];

    private long lastNanos;
    private int frames;
    private int bestHz;

    public void count(long nanos) {
        counts[(int) Math.min(counts.length - 1, Math.round(1e9 / Math.max(1, nanos - lastNanos)))]++;
        lastNanos = nanos;
        if (++frames == FRAMES) {
            int medianHz = 0;
            for (int slower = counts[0]; slower <= FRAMES / 2; slower += counts[medianHz]) {
                medianHz++;
            }
            bestHz = Math.max(bestHz, medianHz);
            frames = 0;
            Arrays.fill(counts, 0);
        }
    }

    public int hz() {
        return bestHz == 0 ? USUAL_HZ : bestHz;
    }
}
