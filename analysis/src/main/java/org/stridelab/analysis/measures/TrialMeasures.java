package org.stridelab.analysis.measures;

import java.util.List;
import org.stridelab.protocols.recording.TrialEvent;

/**
 * All that is measured of an attempt. Nothing counts before the first banner.
 *
 * @param stages those that were begun, in order
 * @param starts one for each of the stages
 */
public record TrialMeasures(Measures trial, List<Measures> stages, List<Start> starts, List<Docking> dockings) {
    /** {@code withPausesS} is the time since the first tick, pauses included. */
    public record Start(int tick, double withPausesS) {}

    public TrialMeasures {
        stages = List.copyOf(stages);
        starts = List.copyOf(starts);
        dockings = List.copyOf(dockings);
    }

    /** From an attempt's events in their recorded order, which may break off anywhere. */
    public static TrialMeasures of(List<TrialEvent> events) {
        Measurer measurer = new Measurer();
        events.forEach(measurer::add);
        return measurer.measures();
    }
}
