package org.stridelab.runtime.task;

import java.util.Map;
import org.stridelab.protocols.recording.Ticks;

/** Sums up a participant's offsets from a line, one for each tick. They are in metres, and positive to the right. */
public final class Offsets {
    private int ticks;
    private double sum;
    private double squares;
    private double sizes;

    public void add(double offsetM) {
        ticks++;
        sum += offsetM;
        squares += offsetM * offsetM;
        sizes += Math.abs(offsetM);
    }

    /** Their mean, SD, mean size and area, as an event's values; none if there were none, or one was NaN. */
    public Map<String, Double> values() {
        double meanM = sum / ticks;
        return Double.isNaN(meanM)
                ? Map.of()
                : Map.of(
                        "offset_mean_m",
                        meanM,
                        "offset_sd_m",
                        Math.sqrt(Math.max(0, squares / ticks - meanM * meanM)),
                        "offset_abs_m",
                        sizes / ticks,
                        "offset_area_ms",
                        sizes * Ticks.seconds(1));
    }
}
