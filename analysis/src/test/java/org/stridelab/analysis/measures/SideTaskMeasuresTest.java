package org.stridelab.analysis.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

class SideTaskMeasuresTest {
    private final Measurer measurer = new Measurer(TrialLayout.of(
            Catalogue.builtIn(),
            new TrialSetup(
                    Settings.NONE,
                    "",
                    0,
                    List.of(phase("reach"), phase("point"), phase("reach")),
                    List.of(phase("n-back")))));
    private int seconds;

    private static Phase phase(String task) {
        return new Phase(task, "", Settings.NONE, Map.of());
    }

    private void note(String type, String cause, Map<String, Double> values) {
        measurer.accept(new TrialEvent(90 * seconds, seconds++, type, 0, 0, 0, 0, cause, values));
    }

    private void phaseWith(String... scores) {
        note("phase-start", "", Map.of());
        for (String score : scores) {
            Map<String, Double> values = new HashMap<>(Map.of("correct", score.matches("hit|correct.*") ? 1.0 : 0.0));
            if (score.matches("hit|false.*")) {
                values.put("response_time_s", 0.1 * seconds);
            }
            note("item-scored", score, values);
        }
        note("phase-end", "complete", Map.of());
    }

    @Test
    void theTrialAndEachPhaseHaveTheirOwnCountsAndSensitivity() {
        note("trial-begin", "", Map.of());
        phaseWith("hit", "hit", "false-alarm", "hit", "correct-rejection", "correct-rejection", "correct-rejection");
        phaseWith();
        phaseWith("miss", "correct-rejection", "correct-rejection");
        note("trial-end", "complete", Map.of());
        TrialSummary summary = measurer.summary();

        assertThat(Stream.of("hits", "misses", "false_alarms", "correct_rejections", "accuracy")
                        .map(name -> summary.get("", name).orElseThrow()))
                .containsExactly(3.0, 1.0, 1.0, 5.0, 0.8);
        assertThat(summary.get("", "hit_time_s")).hasValueCloseTo((0.2 + 0.3 + 0.5) / 3, within(1e-5));
        // z(3.5 / 5) - z(1.5 / 7), and z(0.5 / 2) - z(0.5 / 3).
        assertThat(summary.get("", "d_prime")).hasValueCloseTo(0.5244 + 0.7916, within(2e-4));
        assertThat(summary.get("reach2", "d_prime")).hasValueCloseTo(-0.6745 + 0.9674, within(2e-4));
        assertThat(summary.get("point", "d_prime")).isEmpty();
        assertThat(summary.layout().columns())
                .map(TrialMeasure::column)
                .contains("d_prime", "reach_distance_m", "point_error_m")
                .doesNotContain("point_distance_m", "point_jumps");
    }
}
