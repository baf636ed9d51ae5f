package org.stridelab.runtime.tasks.parkour;

import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Ticks;

/** Runs along the centre line at a set speed from the first banner on, and waits while the travel clock is stopped for docking. */
final class PaceKeeping {
    static final String LEAD_M = "pacer_lead_m";

    /** Sums over ticks of travel. */
    private static final class Tally {
        private int ticks;
        private double leadM;
        private double distanceM;

        void add(double aheadM) {
            ticks++;
            leadM += aheadM;
            distanceM += Math.abs(aheadM);
        }

        Map<String, Double> addTo(Map<String, Double> values) {
            Map<String, Double> all = new TreeMap<>(values);
            if (ticks > 0) {
                all.put(LEAD_M, leadM / ticks);
                all.put("pacer_distance_m", distanceM / ticks);
            }
            return all;
        }
    }

    private final double stepM;
    private final double startM;
    private final double endM;
    private final Tally trial = new Tally();
    private Tally stage = new Tally();
    private double alongM;
    private double previousM;

    PaceKeeping(Course course, LapOptions.Pacer options) {
        double leadM = options.leadM();
        stepM = options.speedMps() * Ticks.SECONDS_EACH;
        endM = Math.min(
                course.banners().get(course.stages()).alongM() + leadM + 5,
                course.road().isLoop() ? Double.MAX_VALUE : course.road().lengthM() - 0.5);
        startM = Math.min(endM, course.banners().get(0).alongM() + leadM);
        backToStart();
    }

    void backToStart() {
        alongM = startM;
        previousM = alongM;
    }

    void step(boolean travelling, double participantM) {
        previousM = alongM;
        if (travelling) {
            alongM = Math.min(endM, alongM + stepM);
            stage.add(alongM - participantM);
            trial.add(alongM - participantM);
        }
    }

    /** The event values of the stage that ends now, with the pacer's added. */
    Map<String, Double> endStage(Map<String, Double> values) {
        Tally ended = stage;
        stage = new Tally();
        return ended.addTo(values);
    }

    Map<String, Double> total(Map<String, Double> values) {
        return trial.addTo(values);
    }

    /** From 0 for the tick before the last to 1 for the last. */
    double alongM(double shareOfTick) {
        return previousM + (alongM - previousM) * shareOfTick;
    }
}
