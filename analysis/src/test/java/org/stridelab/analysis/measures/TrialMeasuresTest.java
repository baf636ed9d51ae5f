package org.stridelab.analysis.measures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;

class TrialMeasuresTest {
    private static TrialEvent event(double timeS, String type, int stage, String cause, Map<String, Double> values) {
        return new TrialEvent(Ticks.in(timeS), timeS, type, stage, 0, 0, 0, cause, values);
    }

    private static TrialEvent event(double timeS, String type, int stage) {
        return event(timeS, type, stage, "", Map.of());
    }

    private static TrialEvent done(double timeS, int stage, double number, double errorM) {
        return event(
                timeS,
                "docking-done",
                stage,
                "",
                Map.of("docking", number, "position_error_m", errorM, "angle_error_deg", 100 * errorM));
    }

    private static final List<TrialEvent> LAP = List.of(
            event(0, "trial-begin", 0, "", Map.of("coins_available", 5.0)),
            event(0.5, "respawn", 0),
            event(1, "tracking-lost", 0),
            event(2, "stage-start", 1, "", Map.of("coins_available", 2.0)),
            event(2.5, "tracking-lost", 1),
            event(3, "tracking-regained", 1),
            event(4, "tracking-regained", 1),
            event(5, "coin", 1),
            event(10, "docking-start", 1),
            done(13, 1, 1, 0.01),
            event(17, "docking-start", 1),
            done(19, 1, 2, 0.03),
            event(22, "stage-end", 1, "", Map.of("distance_m", 100.0)),
            event(22, "stage-start", 2, "", Map.of("coins_available", 3.0)),
            event(23, "pause", 2),
            event(23, "resume", 2, "", Map.of("paused_s", 40.0)),
            event(25, "respawn", 2),
            event(26, "coin", 2),
            event(30, "docking-start", 2),
            done(34, 2, 1, 0.08),
            event(36, "stage-end", 2, "", Map.of("distance_m", 50.0)),
            event(36, "trial-end", 2, "complete", Map.of("distance_m", 150.0)));

    private static List<String> values(Measures measures, Measure... which) {
        return Stream.of(which)
                .map(measures::get)
                .map(value -> value.isPresent() ? Decimals.format(value.getAsDouble()) : "")
                .toList();
    }

    @Test
    void timesRunBetweenBannersAndTravelLeavesOutEachZone() {
        TrialMeasures measures = TrialMeasures.of(LAP);
        Measure[] which = {
            Measure.TIME_S,
            Measure.TRAVEL_TIME_S,
            Measure.COINS,
            Measure.COINS_AVAILABLE,
            Measure.RESPAWNS,
            Measure.DISTANCE_M,
            Measure.PAUSED_S
        };
        assertThat(values(measures.trial(), which)).containsExactly("34", "21", "2", "5", "1", "150", "40");
        assertThat(values(measures.stages().get(0), which)).containsExactly("20", "11", "1", "2", "0", "100", "0");
        assertThat(values(measures.stages().get(1), which)).containsExactly("14", "10", "1", "3", "1", "50", "40");
    }

    @Test
    void errorsAreMeansOverDockingsNotOverStages() {
        TrialMeasures measures = TrialMeasures.of(LAP);
        assertThat(measures.dockings()).extracting(Docking::timeS).containsExactly(3.0, 2.0, 4.0);
        assertThat(values(
                        measures.trial(),
                        Measure.DOCKING_POSITION_ERROR_M,
                        Measure.DOCKING_ANGLE_ERROR_DEG,
                        Measure.DOCKING_TIME_S))
                .containsExactly("0.04", "4", "3");
    }

    @Test
    void overlappingTrackingLossesCountOnceAndOnlyOnTheClock() {
        assertThat(values(TrialMeasures.of(LAP).trial(), Measure.TRACKING_LOST_S))
                .containsExactly("2");
    }

    @Test
    void anUnfinishedTrialHasNoLapTimeButKeepsItsFinishedStages() {
        List<TrialEvent> brokenOff = new ArrayList<>(LAP.subList(0, 19));
        Measure[] which = {
            Measure.TIME_S, Measure.ELAPSED_S, Measure.COINS, Measure.DISTANCE_M, Measure.DOCKING_POSITION_ERROR_M
        };
        TrialMeasures interrupted = TrialMeasures.of(brokenOff);
        assertThat(values(interrupted.trial(), which)).containsExactly("", "", "2", "", "0.02");
        assertThat(values(interrupted.stages().get(0), which)).containsExactly("20", "20", "1", "100", "0.02");
        assertThat(values(interrupted.stages().get(1), which)).containsExactly("", "", "1", "", "");

        brokenOff.add(event(32, "stage-abandoned", 2, "", Map.of("distance_m", 30.0)));
        assertThat(values(TrialMeasures.of(brokenOff).stages().get(1), which)).containsExactly("", "10", "1", "30", "");
        brokenOff.add(event(32, "trial-end", 2, "timed-out", Map.of("distance_m", 130.0)));
        assertThat(values(TrialMeasures.of(brokenOff).trial(), which)).containsExactly("", "30", "2", "130", "0.02");
    }

    @Test
    void aTrialThatNeverPassedTheFirstBannerMeasuresNothing() {
        assertThat(values(TrialMeasures.of(LAP.subList(0, 3)).trial(), Measure.values()))
                .containsOnly("");
    }

    @Test
    void whatNoStationRecordsIsCountedButNotListedWithoutEnd() {
        TrialSummary.Builder builder = new TrialSummary.Builder();
        for (int second = 0; second < 12_000; second++) {
            builder.accept(event(second, "stage-start", 1));
            builder.accept(event(second, "docking-start", 1));
            builder.accept(done(second + 0.5, 1, 1, 0.01));
            builder.accept(event(second + 0.5, "respawn", 1, second % 3 == 0 ? "fall" : "button", Map.of()));
        }
        TrialSummary summary = builder.build();
        assertThat(values(summary.measures().trial(), Measure.DOCKINGS, Measure.RESPAWNS))
                .containsExactly("12000", "12000");
        assertThat(summary.respawns().falls()).isEqualTo(4000);
        assertThat(summary.respawns().byButton()).isEqualTo(8000);
        assertThat(summary.respawns().places()).hasSize(TrialSummary.MAX_PLACES);
        assertThat(summary.measures().stages()).hasSize(Measurer.MAX_LISTED);
        assertThat(summary.measures().dockings()).hasSize(Measurer.MAX_LISTED);
    }

    @Test
    void theRoutesCountTheFallsThatTheTablesDo() {
        TrialSummary.Builder builder = new TrialSummary.Builder();
        Stream.of(
                        event(1, "respawn", 0, "fall", Map.of()),
                        event(2, "stage-start", 1, "", Map.of()),
                        event(3, "respawn", 1, "fall", Map.of()))
                .forEach(builder);

        TrialSummary.Respawns respawns = builder.build().respawns();
        assertThat(respawns.falls()).isEqualTo(1);
        assertThat(respawns.byButton()).isZero();
        assertThat(respawns.places()).extracting(TrialSummary.Place::counted).containsExactly(false, true);
    }
}
