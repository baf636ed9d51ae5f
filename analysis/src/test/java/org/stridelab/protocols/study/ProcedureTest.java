package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;

class ProcedureTest {
    private static final Assignment FIRST = new Assignment(0, 0);
    private static final String THREE =
            "'order': 'fixed', 'factors': [" + Studies.factor("c", "within", 3, false) + "]";

    private static String ask(String id) {
        return "{'type': 'questionnaire', 'questionnaire': '" + id + "'}";
    }

    private static List<String> outline(List<Step> steps) {
        return steps.stream()
                .map(step -> step instanceof Step.Questions questions
                        ? (questions.questionnaire().id() + " "
                                        + questions.timing().label() + " "
                                        + questions.occasion().condition())
                                .strip()
                        : step instanceof Step.Trial trial
                                ? "trial " + trial.number() + " " + trial.condition()
                                : "other")
                .toList();
    }

    @Test
    void eachListComesInItsSessionAndEachQuestionnaireKnowsItsCondition() {
        Study study = Studies.read(THREE + ", 'sessions': {'count': 2, 'leastGapH': 1.5}, 'procedure': {"
                + "'before': [" + ask("demographics") + "], 'sessionStart': [" + ask("ssq") + "],"
                + "'eachCondition': [" + ask("fms") + ", {'type': 'trial'}, " + ask("tlx") + "],"
                + "'betweenConditions': [{'type': 'break', 'durationS': 5}], 'sessionEnd': [" + ask("ssq") + "],"
                + "'after': [{'type': 'ranking'}, {'type': 'debrief', 'text': 'Thanks'}]}");

        assertThat(outline(study.stepsFor("P", FIRST, 1)))
                .containsExactly(
                        "demographics before",
                        "ssq session-start",
                        "fms pre c0",
                        "trial 1 c0",
                        "tlx post c0",
                        "other",
                        "fms pre c1",
                        "trial 2 c1",
                        "tlx post c1",
                        "ssq session-end");
        assertThat(outline(study.stepsFor("P", FIRST, 2)))
                .containsExactly(
                        "ssq session-start",
                        "fms pre c2",
                        "trial 3 c2",
                        "tlx post c2",
                        "ssq session-end",
                        "ranking after",
                        "debrief after");
        assertThat(study.sessions().leastGap()).hasMinutes(90);
        assertThat(SessionLength.of(study, 1)).isGreaterThan(SessionLength.of(study, 2));
    }

    @Test
    void howeverAStudyIsSplitItsTrialsAreTheSameAndNoSessionIsEmpty() {
        Random random = new Random(5);
        for (int round = 0; round < 60; round++) {
            int conditions = 2 + random.nextInt(8);
            int sessions = 1 + random.nextInt(conditions);
            String design = "'factors': [" + Studies.factor("c", "within", conditions, false) + "]";
            Assignment assignment = new Assignment(0, random.nextInt(conditions));
            Study split = Studies.read(design + ", 'sessions': {'count': " + sessions + "}");

            assertThat(split.stepsFor("P", assignment))
                    .isEqualTo(Studies.read(design).stepsFor("P", assignment));
            for (int session = 1; session <= sessions; session++) {
                assertThat(split.stepsFor("P", assignment, session).size())
                        .isBetween(conditions / sessions, conditions / sessions + 1);
            }
        }
    }

    @Test
    void aSessionThatRepeatsTheConditionsHasNewSeeds() {
        Study study = Studies.read(THREE + ", 'sessions': {'count': 4, 'conditions': 'repeat'}");

        assertThat(outline(study.stepsFor("P", FIRST, 4))).containsExactly("trial 10 c0", "trial 11 c1", "trial 12 c2");
        assertThat(study.stepsFor("P", FIRST).stream()
                        .map(step -> ((Step.Trial) step).setup().seed()))
                .doesNotHaveDuplicates();
        assertThat(study.hasSameAssignmentsAs(Studies.read(THREE))).isFalse();
    }

    @Test
    void aRankingFollowsTheParticipantsOrderAndNeverNamesTheirGroup() {
        Study study = Studies.read("'factors': [" + Studies.factor("g", "between", 2, false) + ","
                + Studies.factor("c", "within", 2, false)
                + "], 'procedure': {'after': [{'type': 'ranking', 'show': 'names'}]}");
        List<Step> steps = study.stepsFor("P", new Assignment(1, 1));
        Step.Questions ranking = (Step.Questions) steps.get(2);

        assertThat(ranking.questionnaire().items()).extracting(Item::text).containsExactly("c1", "c0");
        assertThat(ranking.ranked()).extracting(Occasion::condition).containsExactly("g1+c1", "g1+c0");
        assertThat(ranking.questionnaire().gaps(Map.of("rank1", "2", "rank2", "2")))
                .containsOnlyKeys("rank2");
        assertThat(Messages.read(Messages.toText(ranking), Step.class)).isEqualTo(ranking);
    }

    @Test
    void rewordingAnInstrumentKeepsItsKey() {
        Study study = Studies.read(
                "'questionnaires': [{'id': 'sus', 'items': [{'id': 'sus2', 'text': 'Zu komplex.', 'labels': ['nein', 'ja']}]}]");
        Questionnaire sus = study.questionnaire("sus").orElseThrow();

        assertThat(sus.items().get(1).text()).isEqualTo("Zu komplex.");
        assertThat(sus.scores()).isEqualTo(Instruments.find("sus").orElseThrow().scores());
        assertThat(sus.items().get(1).options()).containsExactly("1", "2", "3", "4", "5");
    }

    @Test
    void everyPointOfAnyScaleIsAcceptedAndNothingBetweenThem() {
        Random random = new Random(6);
        for (int round = 0; round < 200; round++) {
            double step = (1 + random.nextInt(2000)) / 1000.0;
            double min = random.nextInt(2000) / 10.0 - 100;
            int points = 2 + random.nextInt(20);
            Item item = Studies.read(
                            "'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'scale', 'text': 't', 'min': "
                                    + Decimals.format(min) + ", 'max': " + Decimals.format(min + (points - 1) * step)
                                    + ", 'step': " + step + "}]}]")
                    .ownQuestionnaires()
                    .get(0)
                    .items()
                    .get(0);

            assertThat(item.options())
                    .hasSize(points)
                    .allSatisfy(option -> assertThat(item.accept(" " + option.replace('.', ',')))
                            .contains(option));
            for (double off : new double[] {-1, 0.5, points}) {
                assertThat(item.accept(Decimals.format(min + off * step))).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'ipq'}]} | ships without its wording
            'questionnaires': [{'id': 'ipq', 'items': [{'id': 'ipq1', 'text': 't', 'labels': ['a', 'b']}]}] | lacks the wording of ipq2
            'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'sqq'}]} | must be one of ssq
            'procedure': {'before': [{'type': 'ranking'}]} | belongs after all conditions
            'sessions': {'count': 4} | more than the 3
            'consent': {'text': 't'} | consent.version: is missing
            'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'text', 'text': 't'}]}], 'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'q', 'place': 'headset'}]} | must be the browser
            'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'scale', 'text': 't', 'min': 0, 'max': 100}]}] | 101 points
            'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'scale', 'text': 't', 'min': 1, 'max': 4, 'step': 2}]}] | from the lowest value to the highest
            'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'scale', 'text': 't', 'min': 1, 'max': 4, 'labels': ['a', 'b', 'c']}]}] | each of the 4 points
            'questionnaires': [{'id': 'q', 'items': [{'id': 'a', 'type': 'text', 'text': 't'}], 'scores': [{'name': 's', 'items': ['a']}]}] | is not a scale, a number
            'sessions': {'count': 64, 'conditions': 'repeat'}, 'procedure': {'eachCondition': [{'type': 'trial', 'forS': 60}]} | limit is 2000 in all
            """)
    void whatCouldNotBeRunIsRefusedWithItsCause(String members, String cause) {
        assertThat(Studies.problems(THREE + ", " + members))
                .singleElement()
                .asString()
                .contains(cause);
    }
}
