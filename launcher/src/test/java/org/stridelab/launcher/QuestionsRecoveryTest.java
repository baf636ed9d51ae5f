package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.analysis.statistics.Psychometric;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

/** What is planted in the answers to ask and rating comes back out of the tables. */
@ExtendWith(SharedServer.class)
class QuestionsRecoveryTest {
    private static final String REACH =
            "{'task': 'reach', 'targets': [{'lengthM': 2}, {'turnDeg': 180, 'lengthM': 2}]}";

    @TempDir
    private Path folder;

    @Test
    void answersFollowTheGainThatWasFeltAndNotTheOneThatWasNamed(Api api) {
        String levels = Stream.concat(
                        Stream.of(0.5, 0.8, 1.1, 1.4)
                                .map(gain ->
                                        "{'name': 'g" + gain + "', 'settings': {'continuous.speedMps': " + gain + "}}"),
                        Stream.of(0.5, 1.4)
                                .map(gain -> "{'name': 'sham" + gain
                                        + "', 'settings': {'ask.stimulus': 'ask.value', 'ask.value': " + gain + "}}"))
                .collect(Collectors.joining(","));
        SeededStudy study = SeededStudy.run(
                api, folder, 5, """
                'world': 'arena', 'settings': {'technique': 'continuous', 'ask.stimulus': 'continuous.speedMps'},
                'factors': [{'name': 'gain', 'assignment': 'within', 'levels': [%s]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'phases': [{'task': 'reach', 'targets': [{'lengthM': 2}]}, %s]}]}
                """.formatted(levels, String.join(",", Collections.nCopies(19, "{'task': 'ask'}"))));

        List<Psychometric.Answer> answers = study.rows("phases").stream()
                .filter(row -> row.get("task").equals("ask") && row.get("gain").startsWith("g"))
                .map(row -> new Psychometric.Answer(
                        Double.parseDouble(row.get("stimulus")),
                        row.get("response").equals("1")))
                .toList();
        Psychometric.Curve curve = Psychometric.of(answers).curve().orElseThrow();

        // The standard errors follow from the planted curve and these 380 stimuli.
        assertThat(answers).hasSize(380);
        assertThat(curve.pse()).isCloseTo(0.96, within(4 * 0.032));
        assertThat(curve.slope()).isCloseTo(1 / 0.26, within(4 * 0.42));
        SeededStudy.assertAlike(
                study.values("phases", "sham0.5", "response"), study.values("phases", "sham1.4", "response"));
    }

    @Test
    void ratingsRiseLessWithAVignetteAndInALaterSessionButNotWithAnotherFactor(Api api) {
        SeededStudy study = SeededStudy.run(api, folder, 4, """
                'world': 'arena', 'sessions': {'count': 2, 'conditions': 'repeat'},
                'settings': {'technique': 'continuous', 'trial.durationS': 8, 'rating.everyS': 1, 'rating.stopAt': 21,
                             'planted.rating.risePerMin': 6},
                'factors': [{'name': 'aid', 'assignment': 'within', 'levels': [{'name': 'none'},
                  {'name': 'vignette', 'settings': {'vignette.enabled': true}},
                  {'name': 'silent', 'settings': {'feedback.volume': 0}}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'phases': [%s], 'sideTasks': [{'task': 'rating'}]}]}
                """.formatted(REACH));
        List<Map<String, String>> ratings = study.rows("ratings");

        // Six scales of 20 in a minute are 2 points a second.
        SeededStudy.assertRecovers(2 * 0.8, rises(ratings, "none", "2"));
        SeededStudy.assertRecovers(2 * 0.6, rises(ratings, "vignette", "1"));
        SeededStudy.assertRecovers(2 * 0.6 * 0.8, rises(ratings, "vignette", "2"));
        SeededStudy.assertAlike(rises(ratings, "none", "2"), rises(ratings, "silent", "2"));
        // 0, 2, …, 14 for a second each in the first session.
        assertThat(study.rows("trials"))
                .filteredOn(row ->
                        row.get("aid").equals("none") && row.get("session").equals("1"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(row)
                        .containsEntry("rating_mean", "7")
                        .containsEntry("rating_last", "16")
                        .containsEntry("rating_peak", "16")
                        .containsEntry("rating_stop_s", "")
                        .containsEntry("endured_s", "8"));
    }

    @Test
    void afterAStopTheMarkedStepsRunAndTheRatingsCount(Api api) {
        SeededStudy study = SeededStudy.run(api, folder, 2, """
                'world': 'arena', 'order': 'fixed',
                'settings': {'technique': 'continuous', 'trial.durationS': 4, 'sickness.onStop': 'skip-travel',
                             'rating.everyS': 1, 'rating.max': 10, 'rating.stopAt': 10},
                'factors': [{'name': 'ride', 'assignment': 'within', 'levels': [{'name': 'mild'},
                  {'name': 'rough', 'settings': {'planted.rating.risePerMin': 30}}, {'name': 'never'}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'phases': [%s], 'sideTasks': [{'task': 'rating'}]},
                    {'type': 'questionnaire', 'questionnaire': 'tlx'}, {'type': 'questionnaire', 'questionnaire': 'fms', 'afterStop': true}],
                  'sessionEnd': [{'type': 'questionnaire', 'questionnaire': 'ssq', 'afterStop': true}, {'type': 'questionnaire', 'questionnaire': 'sus'}]}
                """.formatted(REACH));

        Console console = new Console(api);
        String alerts = console.page("/alerts");
        // Else they would stay on the pages of other tests.
        Api.columns(study.rows("participants"), "participant")
                .forEach(code -> console.submit("/studies/" + study.id() + "/live/acknowledge", "code", code));

        assertThat(alerts).contains("Rated their sickness 10 of 10");
        assertThat(console.page("/alerts")).doesNotContain(study.id());
        // (0 + 5 + 10 + 10) / 4
        assertThat(Api.columns(
                        study.rows("trials"),
                        "ride",
                        "status",
                        "counted",
                        "rating_mean",
                        "rating_mean_counted",
                        "rating_stop_s"))
                .hasSize(4)
                .filteredOn(row -> row.startsWith("rough"))
                .containsExactly("rough stopped false 6.25 true 2", "rough stopped false 6.25 true 2");
        assertThat(Api.columns(
                        study.rows("responses").stream()
                                .filter(row -> row.get("status").equals("complete"))
                                .toList(),
                        "instrument",
                        "condition"))
                .containsOnly("tlx mild", "fms mild", "fms rough", "ssq ");
        assertThat(Api.rows(api.get("/studies/" + study.id() + "/export/trials.csv?cohort=simulated&form=wide")
                        .expect(200)
                        .bytes()))
                .allSatisfy(row -> assertThat(row)
                        .containsEntry("rating_mean.rough", "6.25")
                        .containsEntry("distance_m.rough", ""));
        assertThat(console.page("/studies/" + study.id() + "/report.html?cohort=simulated"))
                .contains("6.25", "the rest of that session was left out, except that participants still completed");
    }

    /** In points a second. */
    private static double[] rises(List<Map<String, String>> ratings, String condition, String session) {
        return ratings.stream()
                .filter(row -> row.get("condition").equals(condition)
                        && row.get("session").equals(session))
                .mapToDouble(row -> Double.parseDouble(row.get("rating")) / Double.parseDouble(row.get("time_s")))
                .toArray();
    }
}
