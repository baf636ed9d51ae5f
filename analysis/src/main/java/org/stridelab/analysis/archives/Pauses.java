package org.stridelab.analysis.archives;

import java.util.Arrays;
import org.stridelab.protocols.recording.TrialEvent;

/** How long an attempt had been paused by each tick. It takes 12 bytes for a tick at which a pause ended, and no more. */
final class Pauses {
    private int[] ticks = {0};
    private double[] totalsS = {0};
    private int last;
    private int lastTick;

    /** Must be given every event, in order. */
    void add(TrialEvent event) {
        lastTick = Math.max(lastTick, event.tick());
        if (event.endedPauseS() == 0) {
            return;
        }
        double totalS = totalS() + event.endedPauseS();
        if (event.tick() > ticks[last]) {
            last++;
            if (last == ticks.length) {
                ticks = Arrays.copyOf(ticks, 2 * last);
                totalsS = Arrays.copyOf(totalsS, 2 * last);
            }
            ticks[last] = event.tick();
        }
        totalsS[last] = totalS;
    }

    /** That of the last event of any type. */
    int lastTick() {
        return lastTick;
    }

    double totalS() {
        return totalsS[last];
    }

    /** Includes a pause that ended at this tick. */
    double untilS(int tick) {
        int found = Arrays.binarySearch(ticks, 0, last + 1, tick);
        return totalsS[found >= 0 ? found : -found - 2];
    }
}
