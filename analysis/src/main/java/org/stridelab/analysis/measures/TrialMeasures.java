package org.stridelab.analysis.measures;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;

/**
 * All that is measured of an attempt. Nothing counts before the first banner.
 *
 * @param stages those that were begun, in order
 */
public record TrialMeasures(Measures trial, List<Measures> stages, List<Docking> dockings) {
    public TrialMeasures {
        stages = List.copyOf(stages);
        dockings = List.copyOf(dockings);
    }

    /** From an attempt's events in their recorded order, which may break off anywhere. */
    public static TrialMeasures of(List<TrialEvent> events) {
        List<Docking> dockings = dockings(events);
        List<TrialEvent> starts = ofType(events, EventTypes.STAGE_START).toList();
        if (starts.isEmpty()) {
            return new TrialMeasures(Measures.NONE, List.of(), dockings);
        }
        Optional<TrialEvent> trialEnd = ofType(events, EventTypes.TRIAL_END).findFirst();
        List<Measures> stages = new ArrayList<>();
        for (TrialEvent start : starts) {
            Optional<TrialEvent> banner = ofType(events, EventTypes.STAGE_END)
                    .filter(event -> event.stage() == start.stage())
                    .findFirst();
            Optional<TrialEvent> end =
                    banner.or(() -> ofType(events, EventTypes.STAGE_ABANDONED).findFirst());
            Span stage = new Span(start, end, banner.isPresent(), number -> number == start.stage());
            stages.add(stage.measure(events, dockings, Optional.of(start)));
        }
        boolean complete = trialEnd.filter(end -> end.cause().equals(Outcome.COMPLETE.label()))
                .isPresent();
        Span trial = new Span(starts.get(0), trialEnd, complete, number -> number > 0);
        return new TrialMeasures(
                trial.measure(
                        events, dockings, ofType(events, EventTypes.TRIAL_BEGIN).findFirst()),
                stages,
                dockings);
    }

    private static List<Docking> dockings(List<TrialEvent> events) {
        List<Docking> dockings = new ArrayList<>();
        TrialEvent start = null;
        for (TrialEvent event : events) {
            if (event.type().equals(EventTypes.DOCKING_START)) {
                start = event;
            } else if (event.type().equals(EventTypes.DOCKING_DONE) && start != null) {
                dockings.add(new Docking(
                        event.stage(),
                        (int) event.value(EventTypes.DOCKING),
                        start.timeS(),
                        event.timeS(),
                        start.value(EventTypes.ROTATION_DEG),
                        event.value(EventTypes.POSITION_ERROR_M),
                        event.value(EventTypes.ANGLE_ERROR_DEG),
                        event.value(EventTypes.COURSE_ERROR_M)));
                start = null;
            }
        }
        return dockings;
    }

    static Stream<TrialEvent> ofType(List<TrialEvent> events, String type) {
        return events.stream().filter(event -> event.type().equals(type));
    }
}
