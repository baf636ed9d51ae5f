package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Answered;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;

/** Trial lists and staircases, from the study file to the plan. */
class TrialListTest {
    /** A task of somebody's own, so that nothing here can rest on a built-in task's name. */
    private static final Catalogue WITH_A_QUESTION = Catalogue.builtIn().withPlugin("guess.json", json("""
            {'task': 'guess', 'class': 'Guess', 'description': 'Guess.', 'instructions': 'Guess.',
             'events': [{'type': 'guessed', 'values': ['side'], 'description': 'A guess.'}],
             'measures': [{'name': 'response', 'reduce': 'last', 'of': 'guessed.side', 'description': 'The guess.'}]}"""));

    private static final String REACH =
            "'phases': [{'task': 'reach', 'targets': [{'turnDeg': '{turn}', 'lengthM': 2}]}]";
    private static final String STAIRS =
            "'setting': 'continuous.speedMps', 'start': 2, 'steps': [0.5], 'min': 1, 'max': 3";

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    private static Study read(String step) {
        return StudyFile.read("s.json", json("""
                {'format': 1, 'id': 's', 'world': 'arena', 'factors': [{'name': 'aid', 'assignment': 'within', 'levels': [
                  {'name': 'off'}, {'name': 'on', 'settings': {'vignette.enabled': true, 'jump.speedMps': 1}}]}],
                 'procedure': {'eachCondition': [{'type': 'trial',
                %s}]}}""".formatted(step)), WITH_A_QUESTION);
    }

    private static List<Step> steps(Study study, String participant) {
        return study.stepsFor(participant, new Assignment(0, 0));
    }

    private static List<String> turns(Study study, String participant) {
        return Step.trialsIn(steps(study, participant))
                .map(trial -> trial.variables().get("turn"))
                .toList();
    }

    @Test
    void aMistakeThatEveryRowHasIsToldOnce() {
        assertThatThrownBy(() -> read("""
                'table': [['turn'], [10], [20], [30]], 'phases': [{'task': 'reach', 'targets': [{'name': 'Home', 'turnDeg': '{turn}', 'lengthM': 2}]},
                  {'task': 'point', 'settings': {'point.place': 'Green'}}]""")).message().containsOnlyOnce("in the trial with");
    }

    @Test
    void aRowFillsInSettingsTextsWorldsAndTargets() {
        Study study = read("""
                'order': 'fixed', 'world': '{place}', 'settings': {'technique': '{by}'},
                'table': [['place', 'by', 'ring'], ['arena', 'teleport', 1], ['room', 'continuous', 0.5]],
                'variables': [{'name': 'turn', 'values': [-45, '10 to 20']}],
                'phases': [{'task': 'reach', 'text': 'By {by}, to ring {ring}. {Not one}', 'settings': {'reach.radiusM': '{ring}'},
                            'targets': [{'name': '{ring}', 'turnDeg': '{turn}', 'lengthM': 2}]}]""");
        List<Step.Trial> trials = study.trials().toList();

        assertThat(trials).hasSize(8);
        Step.Trial last = trials.get(3);
        Phase phase = last.setup().phases().get(0);
        assertThat(last.variables())
                .containsExactly(
                        Map.entry("place", "room"),
                        Map.entry("by", "continuous"),
                        Map.entry("ring", "0.5"),
                        Map.entry("turn", "10 to 20"));
        assertThat(List.of(last.course(), last.setup().settings().choice("technique"), phase.text()))
                .containsExactly("room", "continuous", "By continuous, to ring 0.5. {Not one}");
        assertThat(phase.settings().number("reach.radiusM")).isEqualTo(0.5);
        assertThat(phase.list("targets").get(0).values())
                .containsEntry("name", "0.5")
                .containsEntry("turnDeg", "10 to 20");
        assertThat(trials.get(0).setup().phases().get(0).list("targets").get(0).values())
                .containsEntry("turnDeg", -45.0);
        assertThat(study.worlds()).hasSize(2);
        assertThat(study.variedInLists()).containsExactlyInAnyOrder("technique", "reach.radiusM");
        assertThat(Messages.read(Messages.toText(last), Step.Trial.class)).isEqualTo(last);
    }

    @Test
    void eachParticipantHasTheirOwnOrderInEachConditionAndAlwaysTheSame() {
        String list = REACH + ", 'repeat': 3, 'variables': [{'name': 'turn', 'values': [1, 2, 3, 4, 5, 6]}]";
        List<String> written = List.of("1", "2", "3", "4", "5", "6");
        List<String> shuffled = turns(read(list), "P1");
        List<String> inRounds = turns(read(list + ", 'order': 'shuffled-each-repeat'"), "P1");

        assertThat(shuffled).isEqualTo(turns(read(list), "P1")).isNotEqualTo(turns(read(list), "P2"));
        assertThat(shuffled.subList(0, 18))
                .isNotEqualTo(shuffled.subList(18, 36))
                .containsExactlyInAnyOrderElementsOf(inRounds.subList(0, 18));
        assertThat(shuffled.subList(0, 6).stream().distinct()).hasSizeLessThan(6);
        for (int from = 0; from < 36; from += 6) {
            assertThat(inRounds.subList(from, from + 6)).containsExactlyInAnyOrderElementsOf(written);
        }
        assertThat(inRounds.subList(0, 6)).isNotEqualTo(inRounds.subList(6, 12));
        assertThat(turns(read(list + ", 'order': 'fixed'"), "P1").subList(6, 12))
                .isEqualTo(written);
        assertThat(ListWords.in(steps(read(list), "P2")).get(1).design(key -> key))
                .isEqualTo(
                        ", varying turn (1, 2, 3, 4, 5, 6), with each of the six different trials presented three times,"
                                + " in an order shuffled for each participant");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            REACH, 'table': [['turn'],~[10],~[400]]                        | 6 | table[2][0]: must be a number from -180 to 180
            REACH, 'table': [['turn'],~[10, 3]]                            | 5 | has 2 values, but the first row names 1 variable
            REACH, 'table': [['turn']]                                     | 4 | and then a row for each trial
            REACH, 'table': [['turn', 'b'],~[1, '']]                       | 5 | must not be empty
            REACH, 'table': [['turn'],~[null]]                             | 5 | a number, text, true or false
            REACH, 'table': [{'turn': 1}]                                  | 4 | must be a list
            REACH,~'table': [['Turn'], [1]]                                | 5 | must begin with a lower-case letter
            REACH,~'table': [['turns'], [1]]                               | 4 | {turn} is no variable of this step; did you mean "turns"?
            REACH, 'table': [['turn', 'trial'], [1, 2]]                    | 4 | is the name of an export column
            REACH, 'table': [['turn', 'aid'], [1, 2]]                      | 4 | a factor is already named
            REACH, 'table': [['turn'], [1]],~'variables': [{'name': 'turn', 'values': [1]}] | 5 | another variable is already named
            REACH, 'variables': [{'name': 'turn', 'values': []}]           | 4 | needs at least 1 entry
            REACH, 'variables': [{'name': 'turn', 'values': MANY},~{'name': 'b', 'values': MANY}] | 5 | cross into 900 different trials; the limit is 500
            REACH, 'repeat': 100, 'variables': [{'name': 'turn', 'values': MANY}] | 3 | a session of 6000 steps; the limit is 500
            REACH, 'forS': 60, 'table': [['turn'], [1]]                    | 4 | cannot go with a trial list
            'table': [['x'], [1], [90]],~'phases': [{'task': 'reach', 'targets': [{'x': '{x}', 'z': 0}]}] | 5 | in the trial with x = 90:
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', STAIRS,~'averaged': 9}]   | 5 | more than the 8 reversals
            'phases': [{'task': 'guess', 'text': 'At {level}'}], 'staircases': [{'name': 'a', STAIRS}] | 4 | not in a text or a world
            'phases': [{'task': 'guess'}], 'settings': {'trial.countdownS': '{level}'},~'staircases': [{'name': 'a', STAIRS}] | 5 | steps[0]: must be a whole number
            'phases': [{'task': 'guess'}, {'task': 'ask'}], 'staircases': [{'name': 'a', STAIRS}] | 4 | none is about continuous.speedMps; set ask.stimulus
            'phases': [{'task': 'ask'}, {'task': 'ask'}], 'settings': {'ask.stimulus': 'continuous.speedMps'}, 'staircases': [{'name': 'a', STAIRS}] | 4 | 2 are about continuous.speedMps
            'phases': [{'task': 'guess'}], 'repeat': 2, 'staircases': [{'name': 'a', STAIRS}]     | 4 | cannot go with a staircase
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', STAIRS, 'follows': 'correct'}] | 4 | needs a phase that asks a question
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', 'setting': 'jump.speedMps', 'start': 2, 'steps': [1], 'min': 1, 'max': 3}] | 4 | is varied by the factor "aid"
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', 'setting': 'reach.dwellS', 'start': 2, 'steps': [1], 'min': 1, 'max': 3}]  | 4 | a task that these trials do not have
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', 'setting': 'continuous.speedMps', 'start': 2, 'steps': [1], 'min': -1, 'max': 3}] | 4 | as continuous.speedMps is
            'phases': [{'task': 'guess'}], 'staircases': [{'name': 'a', 'setting': 'continuous.speedMps', 'start': 4, 'steps': [1], 'min': 1, 'max': 3}]  | 4 | start: must be a number from 1 to 3
            """)
    void aMalformedListGetsItsLineAndCause(String step, int line, String cause) {
        String many = IntStream.range(0, 30).boxed().toList().toString();
        assertThatThrownBy(() -> read(step.replace("REACH", REACH)
                        .replace("STAIRS", STAIRS)
                        .replace("MANY", many)
                        .replace("~", "\n")))
                .hasMessageContaining("line " + line)
                .hasMessageContaining(cause);
    }

    @Test
    void staircasesTakeTurnsAndEachFollowsOnlyItsOwnAnswers() {
        List<Step> plan = steps(read("""
                'phases': [{'task': 'guess'}], 'variables': [{'name': 'side', 'values': ['left', 'right']}],
                'staircases': [{'name': 'a', %s, 'maxTrials': 10}, {'name': 'b', %s, 'maxTrials': 12, 'inverted': true}]""".formatted(STAIRS, STAIRS)), "P1");
        List<Step.Trial> trials = Step.trialsIn(plan).limit(22).toList();
        List<String> names = trials.stream()
                .map(trial -> trial.staircase().orElseThrow().name())
                .toList();
        for (int round = 0; round < 10; round++) {
            assertThat(names.subList(2 * round, 2 * round + 2)).containsExactlyInAnyOrder("a", "b");
        }
        assertThat(trials.stream()
                        .collect(Collectors.groupingBy(
                                trial -> names.get(trial.number() - 1)
                                        + trial.variables().get("side"),
                                Collectors.counting())))
                .isEqualTo(Map.of("aleft", 5L, "aright", 5L, "bleft", 6L, "bright", 6L));

        Map<Integer, Boolean> answers = Map.of(0, true, 1, true, 2, true, 3, true);
        for (int step : List.of(4, 5)) {
            assertThat(Staircase.before(step, plan, answers).orElseThrow().level())
                    .isEqualTo(names.get(step).equals("a") ? 1.5 : 2.5);
        }
        assertThat(Staircase.before(2, plan, answers).orElseThrow().level())
                .as("a repeat")
                .isEqualTo(2);
        assertThat(Staircase.before(22, plan, answers).orElseThrow().level())
                .as("the next condition")
                .isEqualTo(2);
    }

    @Test
    void aStaircasesLevelAlsoFillsEachPlaceThatNamesIt() {
        List<Step> plan = steps(read("""
                'settings': {'reach.dwellS': '{level}'}, 'staircases': [{'name': 'a', %s}],
                'phases': [{'task': 'reach', 'settings': {'reach.radiusM': '{level}'}, 'targets': [{'lengthM': 4}, {'lengthM': '{level}'}]}, {'task': 'guess'}]""".formatted(STAIRS)), "P");
        Step.Trial planned = plan.get(1).asTrial().orElseThrow();
        Staircase.Track track = Staircase.before(1, plan, Map.of(0, false)).orElseThrow();
        TrialSetup run = track.rule().at(track.level(), planned.setup());
        Phase reach = run.phases().get(0);

        assertThat(List.of(
                        run.settings().number("continuous.speedMps"),
                        run.settings().number("reach.dwellS"),
                        reach.settings().number("reach.radiusM"),
                        reach.list("targets").get(1).number("lengthM")))
                .containsOnly(2.5);
        assertThat(reach.list("targets").get(0).number("lengthM")).isEqualTo(4);
        assertThat(Messages.read(Messages.toText(planned), Step.Trial.class)
                        .atLevelOf(run)
                        .setup())
                .isEqualTo(run);
    }

    @Test
    void aStaircaseFollowsTheQuestionThatIsAboutItsSetting() {
        Staircase rule = read("""
                'phases': [{'task': 'ask'}, {'task': 'ask', 'settings': {'ask.stimulus': 'continuous.speedMps'}}, {'task': 'ask'}],
                'staircases': [{'name': 'a', %s}]""".formatted(STAIRS)).staircases().get(0);
        List<TrialEvent> events = new ArrayList<>();
        for (double phase : List.of(1.0, 2.0, 3.0)) {
            events.add(new TrialEvent(0, 0, "phase-start", 0, 0, 0, 0, "ask", Map.of("phase", phase)));
            events.add(new TrialEvent(0, 0, "answered", 0, 0, 0, 0, "", Map.of("response", phase == 2 ? 1.0 : 0.0)));
        }

        assertThat(rule.answerIn(events.subList(0, 3))).isEmpty();
        assertThat(rule.answerIn(events)).contains(true);
    }

    @Test
    void whatVariesOrIsAskedAboutWithoutAnEffectIsNoted() {
        String step = """
                'variables': [{'name': 'v', 'values': [1, 2]}, {'name': 'len', 'values': [2, 3]}],
                'settings': {'technique': '%s', 'continuous.speedMps': '{v}'},
                'phases': [{'task': 'reach', 'targets': [{'lengthM': %s}]}, {'task': 'ask', 'settings': {'ask.stimulus': 'continuous.speedMps'}}]""";

        assertThat(DesignNotes.on(read(step.formatted("continuous", "'{len}'"))))
                .isEmpty();
        assertThat(String.join(" ", DesignNotes.on(read(step.formatted("teleport", "2")))))
                .contains(
                        "uses the variable len",
                        "varies continuous.speedMps, which has no effect",
                        "stimulus is continuous.speedMps, which has no effect")
                .doesNotContain("variable v");
    }

    @Test
    void aRepeatMovesItsStaircaseOnlyIfNothingHasSince() {
        Answered first = new Answered(0, 1, Instant.ofEpochSecond(0), true);
        Answered afterACrash = new Answered(1, 2, Instant.ofEpochSecond(2), true);
        Answered next = new Answered(3, 1, Instant.ofEpochSecond(4), true);
        Answered again = new Answered(0, 2, Instant.ofEpochSecond(1), false);
        Answered ofOneThatTimedOut = new Answered(2, 2, Instant.ofEpochSecond(5), false);

        assertThat(Answered.heeded(List.of(again, first, afterACrash, ofOneThatTimedOut, next))
                        .values())
                .containsExactly(first, afterACrash, next);
    }

    /** The reference's levels and reversals agree with PsychoPy's StairHandler. */
    @Test
    void levelsReversalsAndThresholdsEqualTheReference() throws IOException {
        String all = "{\"all\": " + Files.readString(Path.of("src/test/resources/staircases.json")) + "}";
        for (JsonField given : JsonField.parse("staircases", all).get("all").items(4, 4)) {
            String rule = given.members().entrySet().stream()
                    .filter(member -> !List.of("responses", "expected").contains(member.getKey()))
                    .map(member ->
                            "'" + member.getKey() + "': " + member.getValue().toJson())
                    .collect(Collectors.joining(", "));
            List<Step> plan = steps(
                    read("'phases': [{'task': 'guess'}], 'staircases': [{'setting': 'jump.cooldownS', " + rule + "}]"),
                    "P");
            List<Double> responses = numbers(given.get("responses"));
            List<Double> levels = new ArrayList<>();
            List<Double> reversalTrials = new ArrayList<>();
            Staircase.Track track = Staircase.before(0, plan, Map.of()).orElseThrow();
            while (!track.isOver() && levels.size() < plan.size() / 2) {
                levels.add(track.level());
                track = track.after(responses.get(levels.size() - 1) == 1);
                if (track.reversedAt().size() > reversalTrials.size()) {
                    reversalTrials.add((double) levels.size());
                }
            }

            JsonField expected = given.get("expected");
            assertThat(levels).isEqualTo(numbers(expected.get("levels")));
            assertThat(reversalTrials).isEqualTo(numbers(expected.get("reversalTrials")));
            assertThat(track.reversedAt()).isEqualTo(numbers(expected.get("reversalLevels")));
            assertThat(track.threshold().orElse(-1))
                    .isCloseTo(expected.get("threshold").numberOr(-1, 0, 99), within(1e-9));
        }
    }

    private static List<Double> numbers(JsonField list) {
        return list.items(1, 99).stream().map(number -> number.number(0, 99)).toList();
    }
}
