package org.stridelab.analysis.measures;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;

/** A stage or a whole trial, from its start on. */
final class Span {
    /** {@code finished} says whether it was at the closing banner. */
    private record End(double timeS, boolean finished, Map<Measure, Double> values) {}

    private final double startS;
    private final Tally tally;

    /** Stays null where the recording breaks off first. */
    private @Nullable End end;

    private double untrackedS;

    Span(double startS, Tally tally) {
        this.startS = startS;
        this.tally = tally;
    }

    /** Only the first end counts. */
    void endAt(TrialEvent last, boolean finished) {
        if (end == null) {
            end = new End(
                    last.timeS(),
                    finished,
                    Map.of(
                            Measure.DISTANCE_M, last.value(EventTypes.DISTANCE_M),
                            Measure.PATH_DEVIATION_M, last.value(EventTypes.PATH_DEVIATION_M),
                            Measure.PACER_DISTANCE_M, last.value(EventTypes.PACER_DISTANCE_M),
                            Measure.PACER_LEAD_M, last.value(EventTypes.PACER_LEAD_M)));
        }
    }

    /** Takes its own part of a time in which at least one device was untracked. */
    void addUntracked(double fromS, double toS) {
        untrackedS += within(toS) - within(fromS);
    }

    Measures measure(double coinsAvailable) {
        Map<Measure, Double> values = tally.values();
        values.put(Measure.COINS_AVAILABLE, coinsAvailable);
        if (end != null) {
            double elapsedS = end.timeS() - startS;
            values.putAll(end.values());
            values.put(Measure.ELAPSED_S, elapsedS);
            values.put(Measure.TRACKING_LOST_S, untrackedS);
            if (end.finished()) {
                values.put(Measure.TIME_S, elapsedS);
                values.put(Measure.TRAVEL_TIME_S, elapsedS - tally.spentDockingS());
            }
        }
        return new Measures(values);
    }

    private double within(double timeS) {
        return Math.max(startS, end == null ? timeS : Math.min(end.timeS(), timeS));
    }
}
