package org.stridelab.runtime.display;

/** Counts the refreshes of a display that got no new frame. */
public final class MissedFrames {
    private long lastNanos;
    private boolean running;

    /** How many were missed between the last frame and one at this time. */
    public int countBefore(long nanos, double periodNanos) {
        long missed = running && periodNanos > 0 ? Math.round((nanos - lastNanos) / periodNanos) - 1 : 0;
        running = true;
        lastNanos = nanos;
        return (int) Math.max(0, Math.min(1_000_000, missed));
    }
}
