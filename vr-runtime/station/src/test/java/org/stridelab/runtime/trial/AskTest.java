package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.actor.SimulatedBody;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;
import org.stridelab.runtime.simulated.SimulatedParticipant;

class AskTest {
    private static final String ASK = "{'task': 'ask'}";
    private static final String LEG = "{'task': 'reach', 'targets': [{'lengthM': 4}]}";

    /** Adds to each real step, and to each turn of the head. */
    private static final class Amplified implements Technique {
        private final Vector3d before = new Vector3d(Double.NaN);
        private double yawBefore;

        @Override
        public void step(Tick tick) {
            double yaw =
                    Rotations.yawOf(tick.body().gaze().x(), tick.body().gaze().z());
            if (before.isFinite()) {
                Vector3d step = tick.body().underHead().sub(before, new Vector3d());
                tick.glide(tick.body().orientation().transform(step).mul(0.2 / Tick.SECONDS));
                tick.turn(0.3 * Math.IEEEremainder(yaw - yawBefore, 2 * Math.PI));
            }
            before.set(tick.body().underHead());
            yawBefore = yaw;
        }
    }

    @Test
    void theTrialWaitsForTheAnswerWhichIsRecordedWithItsStimulusAndReplays() {
        QuestionedTrial asked = new QuestionedTrial("""
                'settings': {'technique': 'continuous', 'continuous.speedMps': 1.25, 'ask.stimulus': 'continuous.speedMps'},
                'phases': [{'task': 'ask', 'settings': {'ask.correct': 'by-stimulus'}},
                           {'task': 'ask', 'settings': {'ask.correct': 'first'}},
                           {'task': 'ask', 'settings': {'ask.correct': 'by-stimulus', 'ask.neutral': 1.25}},
                           {'task': 'ask', 'settings': {'ask.stimulus': ''}}]
                """);

        asked.answer(1, 2).answer(1, 0.5).answer(0, 1).answer(0, 1.5);

        assertThat(asked.values("answered"))
                .containsExactly(
                        Map.of("stimulus", 1.25, "response", 1.0, "response_time_s", 2.0, "correct", 1.0),
                        Map.of("stimulus", 1.25, "response", 1.0, "response_time_s", 0.5, "correct", 0.0),
                        Map.of("stimulus", 1.25, "response", 0.0, "response_time_s", 1.0),
                        Map.of("response", 0.0, "response_time_s", 1.5));
        assertThat(asked.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(asked.recording().frames()).as("the clock stood").hasSize(1);
        assertThat(asked.events("resume").stream()
                        .mapToDouble(TrialEvent::endedPauseS)
                        .sum())
                .isCloseTo(5, within(0.02));
        asked.assertReplays();
    }

    @Test
    void theStimulusIsWhatAnEarlierPhaseRanWithAndTravelGoesOnAfterTheAnswer() {
        QuestionedTrial asked = new QuestionedTrial("""
                'phases': [{'task': 'reach', 'settings': {'reach.radiusM': 3}, 'targets': [{'lengthM': 2}]},
                           {'task': 'ask', 'settings': {'ask.stimulus': 'reach.radiusM'}},
                           {'task': 'reach', 'settings': {'reach.dwellS': 1}, 'targets': [{'lengthM': 0.2}]}]
                """);

        asked.answer(0, 1).pass(1.2);

        assertThat(asked.values("answered").get(0)).containsEntry("stimulus", 3.0);
        assertThat(asked.trial.outcome()).contains(Outcome.COMPLETE);
        asked.assertReplays();
    }

    @Test
    void anAnswerThatTheQuestionDoesNotHaveCannotBeReplayed() {
        Recording honest =
                new QuestionedTrial("'phases': [" + ASK + "]").untilAsked().recording();
        Chunk forged = new Chunk(1, List.of(), List.of(new Control(1, Control.Kind.ANSWER, 1, "2")), List.of());
        Rerun rerun = new Rerun(honest.plan(), honest.opening(), Plugins.builtIn());
        honest.chunks().forEach(rerun::run);

        assertThatIllegalArgumentException().isThrownBy(() -> rerun.run(forged)).withMessageContaining("answer 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'ask.stimulus': 'continuous.speed'      | continuous.speedMps
            'ask.stimulus': 'technique'             | which is not a number
            'ask.correct': 'by-stimulus'            | must name a setting
            'ask.first': 'Yes', 'ask.second': 'Yes' | the same answer
            """)
    void aQuestionThatMakesNoSenseIsRefusedWithItsStudy(String settings, String words) {
        assertThatThrownBy(() -> new QuestionedTrial("'phases': [{'task': 'ask', 'settings': {" + settings + "}}]"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource({
        "continuous, continuous.speedMps, 0.6",
        "continuous, continuous.speedMps, 1.4",
        "grab-move, grab-move.moveFactor, 0.7",
        "two-handed-grab, grab-move.moveFactor, 1.3"
    })
    void simulatedParticipantsFeelTheGainOfTheirTravel(String technique, String key, double gain) {
        SimulatedBody body = travel(new QuestionedTrial("'settings': {'technique': '" + technique + "', '" + key + "': "
                + gain + "}, 'phases': [" + LEG + "," + ASK + "]"));

        assertThat(body.translationGain()).isCloseTo(gain, within(0.015));
        assertThat(body.rotationGain()).isCloseTo(1, within(0.015));
    }

    @Test
    void theyFeelTheGainsOfRealStepsAndTurnsWhichNoSettingTells() {
        String descriptor = """
                {"technique": "amplified", "class": "A", "description": "d", "instructions": "i", "gesture": "push-stick"}""";
        Plugins installed = new Plugins(
                Catalogue.builtIn().withPlugin("a", descriptor.getBytes(StandardCharsets.UTF_8)),
                Map.of("amplified", new Plugins.Maker("", settings -> new Amplified())));

        SimulatedBody body = travel(new QuestionedTrial(
                "'settings': {'technique': 'amplified', 'reach.radiusM': 0.1, 'reach.dwellS': 0.2}, 'phases': [{'task': 'reach',"
                        + " 'targets': [{'lengthM': 0.3, 'faceDeg': 90}]}," + ASK + "]",
                installed));

        assertThat(body.translationGain()).isCloseTo(1.2, within(0.03));
        assertThat(body.rotationGain()).isCloseTo(1.3, within(0.015));
    }

    @Test
    void simulatedParticipantsAnswerWithEveryTechnique() throws InterruptedException {
        for (var technique : Catalogue.builtIn().techniques()) {
            QuestionedTrial asked = new QuestionedTrial(
                    "'settings': {'technique': '" + technique.name() + "'}, 'phases': [" + LEG + "," + ASK + "]");

            new SimulatedParticipant(1, Double.POSITIVE_INFINITY).runTrial(asked.step, asked.trial);

            assertThat(asked.values("answered")).as(technique.name()).hasSize(1);
            assertThat(asked.trial.outcome()).contains(Outcome.COMPLETE);
            asked.assertReplays();
        }
    }

    private static SimulatedBody travel(QuestionedTrial asked) {
        SimulatedBody body = new SimulatedBody(Traits.draw(1), 1, asked.trial.view());
        for (int tick = 0; asked.trial.question() == null; tick++) {
            assertThat(tick).isLessThan(Ticks.in(60));
            asked.trial.offer(Math.round(Ticks.seconds(tick) * 1e9), body.advance(tick == 0 ? 0 : Ticks.SECONDS_EACH));
        }
        return body;
    }
}
