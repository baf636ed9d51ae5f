package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Simulated participants run trial lists and staircases, from the study file to the tables and the results. */
@ExtendWith(SharedServer.class)
class ListRecoveryTest {
    @TempDir
    private Path folder;

    @Test
    void staircasesEndNearTheLevelAtWhichSevenAnswersInTenAreOnes(Api api) {
        String stairs = "'setting': 'continuous.speedMps', 'steps': [0.2, 0.1, 0.05], 'min': 0.5, 'max': 2";
        SeededStudy study = SeededStudy.run(
                api, folder, Integer.getInteger("stridelab.staircase.participants", 2), """
                'world': 'arena', 'settings': {'technique': 'continuous', 'planted.ask.pse': 1.3, 'planted.ask.spread': 0.05},
                'procedure': {'eachCondition': [{'type': 'trial',
                  'staircases': [{'name': 'above', 'start': 1.6, %s}, {'name': 'below', 'start': 1, %s}],
                  'phases': [{'task': 'reach', 'targets': [{'lengthM': 2.5}]},
                             {'task': 'ask', 'settings': {'ask.stimulus': 'continuous.speedMps'}}]}]}""".formatted(stairs, stairs));

        double[] thresholds =
                study.values("trials", study.rows("trials").get(0).get("condition"), "staircase_threshold");
        // One staircase's threshold has an SD of about 0.03, and a few are too few to tell that from.
        assertThat(SeededStudy.mean(thresholds)).isCloseTo(1.34, within(4 * 0.03 / Math.sqrt(thresholds.length)));
        Map<String, List<Map<String, String>>> runs = study.rows("trials").stream()
                .collect(Collectors.groupingBy(row -> row.get("participant") + row.get("staircase")));
        assertThat(runs.values()).hasSize(thresholds.length).allSatisfy(rows -> {
            assertThat(rows)
                    .allSatisfy(row -> assertThat(row.get("ask_stimulus")).isEqualTo(row.get("staircase_level")));
            double[] reversals = rows.stream()
                    .filter(row -> row.get("staircase_reversal").equals("true"))
                    .mapToDouble(row -> Double.parseDouble(row.get("staircase_level")))
                    .skip(2)
                    .toArray();
            assertThat(reversals).hasSize(6);
            assertThat(Double.parseDouble(rows.get(rows.size() - 1).get("staircase_threshold")))
                    .isCloseTo(SeededStudy.mean(reversals), within(1e-6));
        });
        assertThat(Api.columns(study.rows("participants"), "status")).containsOnly("finished");
        assertThat(report(study))
                .contains(
                        "Threshold of the staircase “below”",
                        "ran up to 120 measured trials",
                        "1-up/2-down on the top speed");
    }

    @Test
    void variablesBecomeColumnsAndFactors(Api api) throws IOException {
        SeededStudy study = SeededStudy.run(api, folder, 4, """
                'world': 'arena', 'settings': {'technique': 'continuous'},
                'procedure': {'eachCondition': [{'type': 'trial', 'settings': {'continuous.speedMps': '{speed}'},
                  'variables': [{'name': 'speed', 'values': [1, 3]}, {'name': 'turn', 'values': [-20, 20]}],
                  'phases': [{'task': 'reach', 'targets': [{'turnDeg': '{turn}', 'lengthM': 4}]}]}]}""");

        assertThat(Api.columns(study.rows("targets"), "speed", "turn").stream().distinct())
                .hasSize(4);
        assertThat(study.rows("codebook"))
                .anySatisfy(row -> assertThat(List.of(row.get("table"), row.get("name"), row.get("values")))
                        .containsExactly("trials", "turn", "[\"-20\",\"20\"]"));
        String export = "/studies/" + study.id() + "/export/";
        assertThat(Api.rows(api.get(export + "trials.csv?cohort=simulated&form=wide")
                        .expect(200)
                        .bytes()))
                .hasSize(4)
                .allSatisfy(row -> {
                    double slow = Double.parseDouble(row.get("time_s.speed.1"));
                    double fast = Double.parseDouble(row.get("time_s.speed.3"));
                    assertThat(slow).isGreaterThan(fast + 1);
                    assertThat(Double.parseDouble(row.get("time_s"))).isCloseTo((slow + fast) / 2, within(1e-6));
                    assertThat(row).containsKeys("time_s.turn.minus20", "time_s.turn.20");
                });
        assertThat(fileIn(api.get(export + "bids.zip?cohort=simulated"), "_scans.tsv"))
                .contains("\tspeed\tturn");
        assertThat(fileIn(api.get(export + "uxf.zip?cohort=simulated"), "trial_results.csv"))
                .contains(",speed,turn,");

        Path trials = Files.write(folder.resolve("trials.csv"), api.export(study.id(), "trials", "simulated"));
        assertThat(Run.of("analyze", trials, "--value", "time_s", "--within", "speed,turn")
                        .succeeded()
                        .out())
                .contains("speed", "turn");
        assertThat(report(study))
                .contains("By the variable speed", "higher for 1 than for 3", "varying speed (1, 3) and turn (-20, 20)")
                .doesNotContain("a speed of 1 m/s", "a speed of 3 m/s");
    }

    private static String report(SeededStudy study) {
        return study.api()
                .get("/studies/" + study.id() + "/report.html?cohort=simulated")
                .expect(200)
                .text();
    }

    private static String fileIn(Api.Reply archive, String ending) throws IOException {
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(archive.expect(200).bytes()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().endsWith(ending)) {
                    return new String(zip.readAllBytes(), StandardCharsets.UTF_8);
                }
            }
        }
        throw new AssertionError("no " + ending);
    }
}
