package org.stridelab.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.analysis.export.MadeUpCohort.columns;
import static org.stridelab.analysis.export.MadeUpCohort.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Scope;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.methods.MethodsText;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Study;

/** What the results, the tables and the Methods make of blocks, subsets, worlds and sessions. */
class DesignResultsTest {
    private static final String TIME = "travel_time_s";
    private static final String TWO = "{'name': 'c', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}]}";

    private static Study file(String name) throws IOException {
        return MadeUpCohort.study(Files.readString(Path.of("src/test/resources/designs", name)));
    }

    private static Study study(String members) {
        return MadeUpCohort.study(("{'format': 1, 'id': 's', " + members + "}").replace('\'', '"'));
    }

    /** Twelve people, who differ by up to 110 s, and whose laps vary by 1 s. Every item's answer is 0 at first, and later up to 2. */
    private static MadeUpCohort run(Study study, ToDoubleFunction<Step.Trial> effect) {
        MadeUpCohort cohort = new MadeUpCohort(study);
        Random chance = new Random(1);
        int groups = study.design().groups().size();
        for (int number = 0; number < 12; number++) {
            int person = number;
            MadeUpCohort.Runner runner = cohort.enrol(
                    person % groups, person / groups % study.orders().size().orElseThrow());
            Step.trialsIn(runner.steps)
                    .forEach(trial -> runner.runs(
                            trial,
                            "complete",
                            60
                                    + 10 * person
                                    + (person == 0 ? 0 : chance.nextGaussian())
                                    + effect.applyAsDouble(trial)));
            Step.questionsIn(runner.steps)
                    .forEach(asked -> runner.answers(
                            asked,
                            item -> asked.timing().isBaseline()
                                    ? 0
                                    : asked.occasion().levels().containsValue("two") ? person % 2 : 2));
        }
        return cohort;
    }

    private static String methods(MadeUpCohort cohort) {
        return String.join(
                " ",
                new MethodsText(new Sample(cohort.view(), Scope.ALL))
                        .paragraphs()
                        .values());
    }

    @Test
    void thoseWhoRanOnlyTheirOwnConditionsAreAllComparedWithinThemselves() throws IOException {
        MadeUpCohort cohort = run(
                file("subset-of-conditions.json"), trial -> trial.condition().equals("d") ? -8 : 0);
        Shown time = Shown.of(cohort.results(), TIME);

        assertThat(time.sentence("By means"))
                .contains("An incomplete-block ANOVA (N = 12) showed a significant effect of top, F(3, 9)")
                .contains("not significantly different between a and b", "higher for a than for d")
                .doesNotContain("left out");
        assertThat(time.all(Block.Command.class).map(Block.Command::toString))
                .singleElement()
                .asString()
                .contains("--incomplete");
        assertThat(methods(cohort))
                .contains("Each participant ran 2 of the 4 conditions", "linear model of participant and condition")
                .doesNotContain("missing", "whoever lacked");
    }

    @Test
    void theBlocksOfAConditionAreToldApartInTheTablesAndAveragedInTheResults() throws IOException {
        MadeUpCohort cohort = run(file("repeated-blocks.json"), trial -> -5 * trial.position());

        assertThat(columns(rows(ExportTable.TRIALS.sheet(cohort)), "position", "block", "condition"))
                .startsWith("1|1|slow", "2|1|fast", "3|2|fast", "4|2|slow", "1|1|fast");
        Map<String, String> wide = rows(ExportTable.wideSheets(cohort.protocols(), table -> table.sheet(cohort))
                        .get(0))
                .get(0);
        assertThat(wide).containsEntry(TIME + ".slow.block1", "55").containsEntry(TIME + ".slow.block2", "40");
        Shown time = Shown.of(cohort.results(), TIME);
        assertThat(time.sentence("By means"))
                .as("ABBA cancels steady learning")
                .contains("paired t test (N = 12)", "not significantly different");
        assertThat(time.sentence("Order check")).contains("had a significant effect", "values fell by");
        assertThat(methods(cohort))
                .contains("a participant ran 4 blocks", "over all of its blocks")
                .doesNotContain("missing");
    }

    @Test
    void coursesThatAFactorVariesAreComparedAndAnExtraTrialStaysApart() {
        MadeUpCohort cohort = run(study("""
                'factors': [{'name': 'road', 'assignment': 'between', 'levels': [{'name': 'easy'}, {'name': 'hard', 'course': 'obstacle'}]}],
                'procedure': {'before': [{'type': 'break', 'durationS': 9, 'only': {'road': 'hard'}}],
                  'eachCondition': [{'type': 'trial'}, {'type': 'trial', 'world': 'practice', 'only': {'road': 'hard'}},
                    {'type': 'questionnaire', 'questionnaire': 'sus'}]}"""), trial -> trial.course().equals("obstacle") ? 100 : 0);
        Results results = cohort.results();

        assertThat(Shown.of(results, TIME).sentence("By means"))
                .contains("Welch t test (N = 12)", "lower for easy than for hard");
        assertThat(Shown.of(results, TIME).rows("In the downloads")).hasSize(2);
        assertThat(columns(rows(ExportTable.SCORES.sheet(cohort)), "part")).containsOnly("all");
        assertThat(methods(cohort))
                .contains("“easy” (the world “parkour”) and “hard” (the world “obstacle”)")
                .contains("participants in the group “hard” rested for 9 s");
    }

    @Test
    void theSessionIsAFactorOfTheTrialsAndOfWhatIsAskedInEverySession() {
        MadeUpCohort cohort = run(study("""
                'factors': [{'name': 'day', 'assignment': 'session', 'levels': [{'name': 'one'}, {'name': 'two'}, {'name': 'new', 'world': 'obstacle'}]}],
                'procedure': {'sessionStart': [{'type': 'questionnaire', 'questionnaire': 'ssq'}], 'sessionEnd': [{'type': 'questionnaire', 'questionnaire': 'ssq'}]}
                """), trial -> -5 * trial.position());
        Results results = cohort.results();

        assertThat(Shown.of(results, TIME).sentence("By means"))
                .contains("a significant effect of day")
                .doesNotContain("position", "parts");
        assertThat(Shown.of(results, "ssq-ssq_total-session-end-change").sentence("By ranks"))
                .contains(
                        "A Friedman test (N = 12) showed a significant effect of day",
                        "higher for one than for two",
                        "lower for two than for new");
        assertThat(methods(cohort))
                .contains("“day”, which was the session,", "Participants came for three sessions")
                .doesNotContain("order of conditions");
    }

    @Test
    void conditionsThatAreSpreadOverAFactorOfSessionsAreToldFromTheDays() {
        Study study = study("'factors': [" + TWO
                + ", {'name': 'day', 'assignment': 'session', 'levels': [{'name': 'one'}, {'name': 'two'}]}]");
        MadeUpCohort cohort = run(study, trial -> trial.condition().startsWith("a") ? 9 : 0);

        assertThat(Shown.of(cohort.results(), TIME).sentence("By means"))
                .contains("a significant main effect of c", "no significant main effect of day", "c × day interaction")
                .doesNotContain("same position");
    }

    @Test
    void twoConditionsOnTwoDaysAreAlsoComparedBySessionAndOrder() {
        Study study = study("'sessions': {'count': 2}, 'factors': [" + TWO + "]");
        Shown time =
                Shown.of(run(study, trial -> trial.position() == 1 ? 20 : 0).results(), TIME);

        assertThat(time.sentence("Session 1 alone"))
                .contains("Welch t test (N = 12)", "not significantly different between a and b");
        assertThat(time.sentence("Session and order"))
                .contains("a significant main effect of session", "no significant main effect of order of conditions");
    }

    @Test
    void theTableOfAnswersHasEachItemsPlace() {
        Study study =
                study("'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'sus', 'shuffled': true}]}");
        MadeUpCohort cohort = run(study, trial -> 0);
        List<String> order = cohort.forms().get(0).questions().itemOrder();

        assertThat(rows(ExportTable.RESPONSES.sheet(cohort)).subList(0, 10))
                .allSatisfy(row -> assertThat(order.get(Integer.parseInt(row.get("item_position")) - 1))
                        .isEqualTo(row.get("item")));
        assertThat(methods(cohort)).contains("(items in a random order for each participant");
    }
}
