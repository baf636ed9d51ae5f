package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

@Tag(SharedServer.RUN_ONCE)
@ExtendWith(SharedServer.class)
class PointAndNBackRecoveryTest {
    /** The mean size of a normal error, as a share of its SD. */
    private static final double SIZE = Math.sqrt(2 / Math.PI);

    @Test
    void pointingErrorsAreThoseOfEachWayToTravel(Api api, @TempDir Path folder) throws IOException {
        String points = String.join(", ", Collections.nCopies(9, "{'task': 'point'}"));
        SeededStudy study = SeededStudy.run(api, folder, 3, """
                'seed': 1, 'world': 'arena', 'settings': {'point.place': 'Green', 'continuous.speedMps': 3},
                'factors': [{'name': 'travel', 'assignment': 'within', 'levels': [
                  {'name': 'glide', 'settings': {'technique': 'continuous'}},
                  {'name': 'hop', 'settings': {'technique': 'teleport'}},
                  {'name': 'hop-stick', 'settings': {'technique': 'teleport', 'turn.mode': 'snap'}},
                  {'name': 'no-effect', 'settings': {'technique': 'teleport', 'planted.point.teleportFactor': 1}}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'repeat': 2, 'phases': [
                  {'task': 'reach', 'targets': [{'name': 'Green', 'lengthM': 2}, {'lengthM': '2 to 3'}, {'turnDeg': '-90, 90', 'lengthM': '2 to 3'}]},
                  %s]}]}""".formatted(points));

        Map<String, double[]> sizes = new HashMap<>();
        Map.of("glide", 10, "hop", 20, "hop-stick", 35, "no-effect", 10).forEach((condition, sdDeg) -> {
            sizes.put(condition, study.values("phases", condition, "abs_angle_error_deg"));
            assertThat(sizes.get(condition)).hasSize(54);
            SeededStudy.assertRecovers(SIZE * sdDeg, sizes.get(condition));
            SeededStudy.assertRecovers(0, study.values("phases", condition, "angle_error_deg"));
            SeededStudy.assertRecovers(0, study.values("phases", condition, "distance_error_m"));
        });
        assertThat(SeededStudy.difference(sizes.get("hop-stick"), sizes.get("glide")))
                .isGreaterThan(4);
        SeededStudy.assertAlike(sizes.get("no-effect"), sizes.get("glide"));

        assertThat(Api.rows(Files.readAllBytes(folder.resolve(study.id() + "-truth.csv"))))
                .filteredOn(row -> row.get("setting").equals("planted.point.teleportFactor"))
                .map(row -> row.get("condition") + " " + row.get("value"))
                .containsExactlyInAnyOrder("glide 2", "hop 2", "hop-stick 2", "no-effect 1");
        Run.of(
                        "simulate",
                        "--server",
                        api.address(),
                        "--study",
                        study.id(),
                        "--participants",
                        1,
                        "--truth",
                        folder.resolve("none/t.csv"))
                .wasBadInput("--truth", "a folder that exists");
        assertThat(study.rows("codebook").toString())
                .contains("point_abs_angle_error_deg")
                .doesNotContain("planted");
    }

    @Test
    void hitsAndFalseAlarmsAreThePlantedOnes(Api api, @TempDir Path folder) {
        SeededStudy study = SeededStudy.run(api, folder, 3, """
                'seed': 2, 'world': 'arena', 'settings': {'technique': 'continuous', 'trial.durationS': 45, 'n-back.everyS': 0.6, 'n-back.matchShare': 0.5},
                'factors': [{'name': 'load', 'assignment': 'within', 'levels': [
                  {'name': 'letters'},
                  {'name': 'places', 'settings': {'n-back.kind': 'spatial'}},
                  {'name': 'distracted', 'settings': {'planted.n-back.hitChance': 0.5}}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'sideTasks': [{'task': 'n-back'}], 'phases': [
                  {'task': 'reach', 'targets': [{'turnDeg': '-90 to 90', 'lengthM': 5}]}]}]}""");

        Map<String, double[]> hits = new HashMap<>();
        Map.of("letters", 0.9, "places", 0.9, "distracted", 0.5).forEach((condition, chance) -> {
            hits.put(condition, answers(study, condition, "hits", "misses"));
            assertShare(chance, hits.get(condition));
            assertShare(0.05, answers(study, condition, "false_alarms", "correct_rejections"));
        });
        assertThat(SeededStudy.difference(hits.get("letters"), hits.get("distracted")))
                .isGreaterThan(4);
        SeededStudy.assertAlike(hits.get("letters"), hits.get("places"));
        assertThat(SeededStudy.mean(study.values("trials", "letters", "d_prime")))
                .isBetween(2.0, 3.8);

        assertThat(study.rows("codebook")).map(row -> row.get("name")).contains("d_prime", "accuracy", "n-back.kind");
        assertThat(new Console(api)
                        .get("/studies/" + study.id() + "/results?cohort=simulated")
                        .body())
                .contains("Memory task", "d_prime");
    }

    /** A 1 for each item that was answered, and a 0 for each that was not. */
    private static double[] answers(SeededStudy study, String condition, String answered, String not) {
        double ones =
                DoubleStream.of(study.values("trials", condition, answered)).sum();
        double zeros = DoubleStream.of(study.values("trials", condition, not)).sum();
        return IntStream.range(0, (int) (ones + zeros))
                .mapToDouble(at -> at < ones ? 1 : 0)
                .toArray();
    }

    /** The standard error is that of the planted chance, since a small sample may hold no 1 at all. */
    private static void assertShare(double chance, double[] answers) {
        assertThat(answers).hasSizeGreaterThan(100);
        assertThat(SeededStudy.mean(answers))
                .isCloseTo(chance, within(4 * Math.sqrt(chance * (1 - chance) / answers.length)));
    }
}
