package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.runtime.simulated.SimulatedParticipant;

class RatingTest {
    /** Its target is never reached by somebody who stands. */
    private static final String FAR = "{'task': 'reach', 'targets': [{'lengthM': 5}]}";

    private static final String ONE_TO_TEN = "'rating.min': 1, 'rating.max': 10, 'rating.stopAt': 10";

    private static QuestionedTrial rated(String settings, String phases) {
        return new QuestionedTrial(
                "'settings': {" + settings + "}, 'phases': [" + phases + "], 'sideTasks': [{'task': 'rating'}]");
    }

    @Test
    void eachRatingHoldsUntilTheNextFromTheLowestValueAndTheOneAtTheEndIsStillAsked() {
        QuestionedTrial trial = rated(ONE_TO_TEN + ", 'rating.everyS': 2, 'trial.durationS': 6", FAR);

        trial.answer(4, 1).answer(2, 3).answer(3, 1);

        assertThat(trial.values("rated"))
                .containsExactly(
                        Map.of("prompt", 1.0, "rating", 5.0, "time_s", 2.0),
                        Map.of("prompt", 2.0, "rating", 3.0, "time_s", 4.0),
                        Map.of("prompt", 3.0, "rating", 4.0, "time_s", 6.0));
        // (1 + 5 + 3) / 3
        assertThat(trial.values("ratings-ended")).containsExactly(Map.of("mean", 3.0, "planned_s", 6.0));
        assertThat(trial.trial.outcome()).contains(Outcome.COMPLETE);
        trial.assertReplays();
    }

    @Test
    void aStoppingRatingIsReportedAndHoldsToThePlannedEnd() {
        QuestionedTrial trial =
                rated(ONE_TO_TEN + ", 'rating.everyS': 2, 'trial.durationS': 10", FAR + ", {'task': 'ask'}, " + FAR);
        List<Questions.Sickness> heard = new ArrayList<>();
        trial.trial.tellOfSickness(heard::add);

        trial.answer(3, 1).answer(9, 1);

        // (1 × 2 + 4 × 2 + 10 × 16) / 20
        assertThat(trial.values("ratings-ended")).containsExactly(Map.of("mean", 8.5, "planned_s", 20.0));
        assertThat(trial.values("rated").get(1)).containsEntry("stop_s", 4.0);
        SicknessRating.Scale scale = new SicknessRating.Scale("rating", 1, 10);
        assertThat(heard)
                .containsExactly(new Questions.Sickness(4, false, scale), new Questions.Sickness(10, true, scale));
        assertThat(trial.events("stop")).extracting(TrialEvent::cause).containsExactly("sickness");
        assertThat(trial.trial.outcome()).contains(Outcome.STOPPED);
        trial.assertReplays();
    }

    @Test
    void withNoFixedTimeAStopHoldsToTheTimeLimitAndWhoeverStopsByThemselvesKeepsTheirLastRating() {
        QuestionedTrial trial = rated("'rating.everyS': 2, 'trial.timeLimitS': 8", FAR);

        trial.answer(4, 1).pass(1).trial.stop(LiveTrial.PARTICIPANT);

        assertThat(trial.values("ratings-ended")).containsExactly(Map.of("mean", 3.0, "planned_s", 8.0));
    }

    @Test
    void itAsksAfterEverySoManyTargetsOfAllPhasesAlsoAfterTheLast() {
        String three = "{'task': 'reach', 'targets': [{'x': 0, 'z': 0}], 'settings': {'reach.count': 3}}";
        QuestionedTrial trial =
                rated("'rating.everyTargets': 2, 'reach.radiusM': 20, 'reach.dwellS': 1", three + "," + three);

        trial.answer(1, 1).answer(2, 1).answer(15, 1);

        assertThat(trial.values("rated"))
                .extracting(values -> Math.round(values.get("time_s")))
                .containsExactly(2L, 4L, 6L);
        assertThat(trial.values("ratings-ended").get(0).get("mean")).isCloseTo(1, within(0.02));
        assertThat(trial.trial.outcome()).contains(Outcome.STOPPED);
        assertThat(trial.events("trial-end")).hasSize(1);
        trial.assertReplays();
    }

    @Test
    void aTrialThatWasNeverRatedHasNoMeanUnlessItAsksAtItsEnd() {
        assertThat(rated("'trial.durationS': 1", FAR).pass(2).values("ratings-ended"))
                .isEmpty();
        assertThat(rated("'trial.durationS': 1, 'rating.atEnd': true", FAR)
                        .answer(7, 1)
                        .values("rated"))
                .containsExactly(Map.of("prompt", 1.0, "rating", 7.0, "time_s", 1.0));
    }

    @Test
    void aScaleThatCannotBeShownIsRefusedWithItsStudy() {
        assertThatThrownBy(() -> rated("'rating.max': 100", FAR))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("2 to 21 points");
        assertThatThrownBy(() -> new QuestionedTrial(
                        "'world': 'practice', 'sideTasks': [{'task': 'rating', 'settings': {'rating.stopAt': 0}}]"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sideTasks", "above rating.min");
    }

    @Test
    void aSimulatedParticipantRisesByATwentiethOfTheScaleInAMinute() throws InterruptedException {
        QuestionedTrial trial = rated("'technique': 'teleport', 'trial.durationS': 120", FAR);

        new SimulatedParticipant(1, Double.POSITIVE_INFINITY).runTrial(trial.step, trial.trial);

        assertThat(trial.values("rated"))
                .extracting(values -> values.get("rating"))
                .containsExactly(1.0, 2.0);
        trial.assertReplays();
    }
}
