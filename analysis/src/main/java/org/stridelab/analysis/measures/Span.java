package org.stridelab.analysis.measures;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;

/**
 * A stage or a whole trial.
 *
 * @param end empty where the recording breaks off first
 * @param finished whether it ended at its closing banner
 */
record Span(TrialEvent start, Optional<TrialEvent> end, boolean finished, IntPredicate hasStage) {
    /** {@code offer} is the event that says how many coins there are. */
    Measures measure(List<TrialEvent> all, List<Docking> allDockings, Optional<TrialEvent> offer) {
        List<TrialEvent> events =
                all.stream().filter(event -> hasStage.test(event.stage())).toList();
        List<Docking> dockings = allDockings.stream()
                .filter(docking -> hasStage.test(docking.stage()))
                .toList();
        Map<Measure, Double> values = new EnumMap<>(Measure.class);
        end.ifPresent(last -> {
            double elapsedS = last.timeS() - start.timeS();
            values.put(Measure.ELAPSED_S, elapsedS);
            values.put(Measure.TRACKING_LOST_S, untrackedS(all, last.timeS()));
            values.put(Measure.DISTANCE_M, last.value(EventTypes.DISTANCE_M));
            values.put(Measure.PATH_DEVIATION_M, last.value(EventTypes.PATH_DEVIATION_M));
            values.put(Measure.PACER_DISTANCE_M, last.value(EventTypes.PACER_DISTANCE_M));
            values.put(Measure.PACER_LEAD_M, last.value(EventTypes.PACER_LEAD_M));
            if (finished) {
                values.put(Measure.TIME_S, elapsedS);
                values.put(Measure.TRAVEL_TIME_S, elapsedS - spentDockingS(dockings));
            }
        });
        offer.ifPresent(event -> values.put(Measure.COINS_AVAILABLE, event.value(EventTypes.COINS_AVAILABLE)));
        values.put(Measure.COINS, count(events, EventTypes.COIN));
        values.put(Measure.RESPAWNS, count(events, EventTypes.RESPAWN));
        values.put(Measure.COLLISIONS, count(events, EventTypes.COLLISION));
        values.put(Measure.JUMPS, count(events, EventTypes.JUMP));
        values.put(Measure.TELEPORTS, count(events, EventTypes.TELEPORT));
        values.put(Measure.PAUSES, count(events, EventTypes.PAUSE));
        values.put(Measure.PAUSED_S, sum(events, EventTypes.RESUME, EventTypes.PAUSED_S));
        values.put(Measure.TRACKING_LOSSES, count(events, EventTypes.TRACKING_LOST));
        values.put(Measure.LATE_FRAMES, sum(events, EventTypes.LATE_FRAMES, EventTypes.COUNT));
        values.put(Measure.DOCKINGS, (double) dockings.size());
        values.put(Measure.DOCKING_TIME_S, mean(dockings, Docking::timeS));
        values.put(Measure.DOCKING_POSITION_ERROR_M, mean(dockings, Docking::positionErrorM));
        values.put(Measure.DOCKING_ANGLE_ERROR_DEG, mean(dockings, Docking::angleErrorDeg));
        values.put(Measure.DOCKING_COURSE_ERROR_M, mean(dockings, Docking::courseErrorM));
        return new Measures(values);
    }

    /** In each zone, from the first Start to the last Done. */
    private static double spentDockingS(List<Docking> dockings) {
        return dockings.stream()
                .collect(Collectors.groupingBy(Docking::stage, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .mapToDouble(
                        zone -> zone.get(zone.size() - 1).doneS() - zone.get(0).startS())
                .sum();
    }

    /** The time in which at least one device was untracked, also if it was lost before the span began. */
    private double untrackedS(List<TrialEvent> all, double endS) {
        double totalS = 0;
        double sinceS = start.timeS();
        int lost = 0;
        for (TrialEvent event : all) {
            double nowS = Math.max(start.timeS(), Math.min(endS, event.timeS()));
            totalS += lost > 0 ? nowS - sinceS : 0;
            sinceS = nowS;
            if (event.type().equals(EventTypes.TRACKING_LOST)) {
                lost++;
            } else if (event.type().equals(EventTypes.TRACKING_REGAINED)) {
                lost--;
            }
        }
        return totalS;
    }

    private static double count(List<TrialEvent> events, String type) {
        return (double) TrialMeasures.ofType(events, type).count();
    }

    private static double sum(List<TrialEvent> events, String type, String value) {
        return TrialMeasures.ofType(events, type)
                .mapToDouble(event -> event.value(value))
                .sum();
    }

    private static double mean(List<Docking> dockings, ToDoubleFunction<Docking> value) {
        return dockings.stream().mapToDouble(value).average().orElse(Double.NaN);
    }
}
