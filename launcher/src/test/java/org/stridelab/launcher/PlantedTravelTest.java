package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stridelab.launcher.SeededStudy.assertAlike;
import static org.stridelab.launcher.SeededStudy.assertRecovers;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

/** Seeded studies with reach, chase, search and laps in a fixed time, read back from their CSV. */
@ExtendWith(SharedServer.class)
@Tag(SharedServer.RUN_ONCE)
class PlantedTravelTest {
    @Test
    void whatWasPlantedIsRecoveredAndNothingElseIsFound(Api api, @TempDir Path folder) {
        SeededStudy study = SeededStudy.run(api, folder, 5, """
                'world': 'arena', 'settings': {'technique': 'continuous', 'continuous.speedMps': 2},
                'factors': [{'name': 'people', 'assignment': 'within', 'levels': [{'name': 'usual'}, {'name': 'again'},
                  {'name': 'planted', 'settings': {'planted.reach.stopSdM': 0.03, 'planted.chase.lateS': 0.6, 'planted.search.revisitChance': 0.6}}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'phases': [
                  {'task': 'reach', 'settings': {'reach.count': 4, 'reach.still': true}, 'targets': [{'turnDeg': 90, 'lengthM': 1.5}]},
                  {'task': 'chase', 'points': [{'lengthM': 1}, {'lengthM': 8, 'timeS': 16}]},
                  {'task': 'search', 'settings': {'search.balls': 4, 'search.boxes': 10, 'search.radiusM': 4}}]}]}""");

        for (String condition : List.of("usual", "again", "planted")) {
            boolean planted = condition.equals("planted");
            assertRecovers(1.25 * (planted ? 0.03 : 0.1), study.values("targets", condition, "error_m"));
            // The ring moves at 0.5 m/s, and the delay has an SD of 0.03 s.
            assertThat(SeededStudy.mean(study.values("trials", condition, "chase_chase_lag_m")))
                    .isCloseTo(0.5 * (planted ? 0.6 : 0.3), within(4 * 0.5 * 0.03 / Math.sqrt(5)));
            assertThat(study.values("trials", condition, "search_found")).containsOnly(4);
            double chance = planted ? 0.6 : 0.2;
            double visits = DoubleStream.of(study.values("trials", condition, "search_visits"))
                    .sum();
            assertThat(DoubleStream.of(study.values("trials", condition, "search_revisits"))
                                    .sum()
                            / visits)
                    .isCloseTo(chance, within(4 * Math.sqrt(chance * (1 - chance) / visits)));
        }
        for (String column : List.of("reach_error_m", "chase_chase_lag_m", "search_revisits")) {
            assertAlike(study.values("trials", "usual", column), study.values("trials", "again", column));
        }
        assertThat(SeededStudy.difference(
                        study.values("trials", "planted", "chase_chase_lag_m"),
                        study.values("trials", "usual", "chase_chase_lag_m")))
                .isGreaterThan(4);
    }

    @Test
    void lapsInAFixedTimeCountWhetherOrNotOneIsFinished(Api api, @TempDir Path folder) {
        SeededStudy study = SeededStudy.run(api, folder, 1, """
                'world': {'format': 1, 'name': 'short', 'road': [{'type': 'straight', 'lengthM': 60}],
                  'banners': [{'alongM': 10}, {'alongM': 20}, {'alongM': 30}], 'coins': [{'alongM': 14, 'aboveM': 1}]},
                'order': 'fixed', 'settings': {'technique': 'continuous', 'trial.durationS': 12},
                'factors': [{'name': 'speed', 'assignment': 'within', 'levels': [
                  {'name': 'slow'}, {'name': 'fast', 'settings': {'continuous.speedMps': 5}}]}]""");
        List<Map<String, String>> trials = study.rows("trials");

        assertThat(trials)
                .hasSize(2)
                .allSatisfy(trial -> assertThat(trial)
                        .containsEntry("status", "complete")
                        .containsEntry("counted", "true")
                        .containsEntry("coin_share", "1")
                        .doesNotContainKeys("time_s", "travel_time_s"));
        assertThat(trials.get(0)).containsEntry("laps_finished", "0").containsEntry("time_per_lap_s", "");
        assertThat(study.values("trials", "slow", "laps_covered")[0]).isBetween(0.4, 0.6);
        assertThat(trials.get(1)).containsEntry("laps_finished", "2");
        assertThat(study.values("laps", "fast", "time_s")).containsExactly(new double[] {4.3, 4.3}, within(0.3));
        assertThat(study.values("trials", "fast", "time_per_lap_s")[0])
                .isCloseTo(SeededStudy.mean(study.values("laps", "fast", "time_s")), within(1e-5));
        assertThat(study.values("stages", "fast", "time_s")).hasSize(4);
        assertThat(new Console(api)
                        .get("/studies/" + study.id() + "/results?cohort=simulated")
                        .body())
                .contains("Progress in laps");
    }
}
