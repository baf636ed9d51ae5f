package org.stridelab.analysis.measures;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;

/** The counts, sums and means over the events of a stage, or of all stages. */
final class Tally {
    private record Zone(double firstStartS, double lastDoneS) {}

    private static final Map<String, Measure> COUNTED = Map.of(
            EventTypes.COIN, Measure.COINS,
            EventTypes.RESPAWN, Measure.RESPAWNS,
            EventTypes.COLLISION, Measure.COLLISIONS,
            EventTypes.JUMP, Measure.JUMPS,
            EventTypes.TELEPORT, Measure.TELEPORTS,
            EventTypes.PAUSE, Measure.PAUSES,
            EventTypes.TRACKING_LOST, Measure.TRACKING_LOSSES);

    private static final Map<Measure, ToDoubleFunction<Docking>> AVERAGED = Map.of(
            Measure.DOCKING_TIME_S, Docking::timeS,
            Measure.DOCKING_POSITION_ERROR_M, Docking::positionErrorM,
            Measure.DOCKING_ANGLE_ERROR_DEG, Docking::angleErrorDeg,
            Measure.DOCKING_COURSE_ERROR_M, Docking::courseErrorM);

    private final Map<Measure, DoubleSummaryStatistics> terms = new EnumMap<>(Measure.class);

    /** By stage. */
    private final Map<Integer, Zone> zones = new TreeMap<>();

    void add(TrialEvent event) {
        Measure counted = COUNTED.get(event.type());
        if (counted != null) {
            termsOf(counted).accept(1);
        } else if (event.type().equals(EventTypes.RESUME)) {
            termsOf(Measure.PAUSED_S).accept(event.value(EventTypes.PAUSED_S));
        } else if (event.type().equals(EventTypes.LATE_FRAMES)) {
            termsOf(Measure.LATE_FRAMES).accept(event.value(EventTypes.COUNT));
        }
    }

    void add(Docking docking) {
        termsOf(Measure.DOCKINGS).accept(1);
        AVERAGED.forEach((measure, value) -> termsOf(measure).accept(value.applyAsDouble(docking)));
        zones.merge(
                docking.stage(),
                new Zone(docking.startS(), docking.doneS()),
                (first, last) -> new Zone(first.firstStartS(), last.lastDoneS()));
    }

    /** In each zone, from the first Start to the last Done. */
    double spentDockingS() {
        return zones.values().stream()
                .mapToDouble(zone -> zone.lastDoneS() - zone.firstStartS())
                .sum();
    }

    Map<Measure, Double> values() {
        Map<Measure, Double> values = new EnumMap<>(Measure.class);
        COUNTED.values().forEach(measure -> values.put(measure, 0.0));
        values.put(Measure.PAUSED_S, 0.0);
        values.put(Measure.LATE_FRAMES, 0.0);
        values.put(Measure.DOCKINGS, 0.0);
        terms.forEach(
                (measure, all) -> values.put(measure, AVERAGED.containsKey(measure) ? all.getAverage() : all.getSum()));
        return values;
    }

    private DoubleSummaryStatistics termsOf(Measure measure) {
        return terms.computeIfAbsent(measure, unused -> new DoubleSummaryStatistics());
    }
}
