package org.stridelab.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stridelab.analysis.report.MadeUpCohort.event;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StudyFile;

/** Whatever changes how a result reads is in the sentence that is copied. */
class CaveatsTest {

    private static final List<String> BOTH = List.of("By means", "By ranks");
    private static final TrialEvent COIN = event(1, "coin", "", Map.of());
    private static final TrialEvent FALL = event(1, "respawn", "fall", Map.of());

    static String factor(String name, String assignment, String... levels) {
        return Stream.of(levels)
                .map(level -> level.startsWith("{") ? level : "{\"name\": \"" + level + "\"}")
                .collect(Collectors.joining(
                        ", ",
                        "{\"name\": \"" + name + "\", \"assignment\": \"" + assignment + "\", \"levels\": [",
                        "]}"));
    }

    static MadeUpCohort crossing(String... factors) {
        return crossing(Catalogue.builtIn(), factors);
    }

    private static MadeUpCohort crossing(Catalogue catalogue, String... factors) {
        String text = "{\"format\": 1, \"id\": \"any\", \"title\": \"Any\", \"seed\": 1, \"factors\": ["
                + String.join(", ", factors) + "]}";
        return new MadeUpCohort(StudyFile.read("study.json", text.getBytes(StandardCharsets.UTF_8), catalogue));
    }

    private static String technique(String name, String more) {
        return "{\"name\": \"" + name + "\", \"settings\": {\"technique\": \"" + name + "\"" + more + "}}";
    }

    /** Each group has the given number of participants, who complete every lap. */
    static MadeUpCohort run(
            MadeUpCohort cohort,
            ToDoubleFunction<Step.Trial> timeS,
            Function<Step.Trial, List<TrialEvent>> events,
            int... sizes) {
        for (int group = 0; group < sizes.length; group++) {
            for (int at = 0; at < sizes[group]; at++) {
                MadeUpCohort.Runner runner = cohort.enrol(
                        group, at % cohort.protocols.get(0).orders().size().orElseThrow());
                for (Step step : runner.steps) {
                    if (step instanceof Step.Trial trial) {
                        runner.runs(
                                trial,
                                "complete",
                                timeS.applyAsDouble(trial),
                                events.apply(trial).toArray(TrialEvent[]::new));
                    }
                }
            }
        }
        return cohort;
    }

    static MadeUpCohort run(MadeUpCohort cohort, int... sizes) {
        Random random = new Random(1);
        return run(
                cohort,
                trial -> 100 + 10 * random.nextGaussian(),
                trial -> Collections.nCopies(random.nextInt(9), COIN),
                sizes);
    }

    private static List<String> sentences(MadeUpCohort cohort, String id) {
        Shown shown = Shown.of(cohort.results(), id);
        return BOTH.stream().map(shown::sentence).toList();
    }

    @Test
    void countsOfSeveralFactorsLeadWithNormalScoresAndAreFollowedUpOnThem() {
        Random random = new Random(2);
        MadeUpCohort cohort = run(
                crossing(factor("a", "within", "x", "y", "z"), factor("b", "within", "on", "off")),
                trial -> 100 + random.nextInt(20),
                trial -> Collections.nCopies(
                        random.nextInt(2) + (trial.condition().startsWith("z") ? random.nextInt(5) : 0), FALL),
                12);

        Shown respawns = Shown.of(cohort.results(), "respawns");

        assertThat(respawns.all(Block.Sentence.class).findFirst().orElseThrow().text())
                .contains(
                        "A repeated-measures ANOVA of normal scores (type III, N = 12) showed a significant main effect of a",
                        "the mean normal score was -0.",
                        "Holm-adjusted paired t tests of normal scores",
                        "lower for x than for z")
                .doesNotContain("Wilcoxon");
        assertThat(respawns.section().toString()).doesNotContain("aligned");
        assertThat(Shown.of(cohort.results(), "methods").section().toString())
                .contains("ANOVAs on normal scores", "paired t tests of the same values or normal scores")
                .doesNotContain("Wilcoxon");
    }

    @Test
    void mauchlysTestIsOnlyWhereAWithinFactorHasThreeLevels() {
        MadeUpCohort two =
                run(crossing(factor("a", "between", "x", "y", "z"), factor("b", "within", "on", "off")), 4, 4, 4);
        MadeUpCohort three =
                run(crossing(factor("a", "within", "x", "y", "z"), factor("b", "within", "on", "off")), 12);

        for (String section : List.of("methods", "time_s")) {
            assertThat(Shown.of(two.results(), section).section().toString())
                    .doesNotContain("Mauchly", "Greenhouse", "uncorrected");
            assertThat(Shown.of(three.results(), section).section().toString()).contains("Mauchly");
        }
        assertThat(Shown.of(three.results(), "time_s").rows("GG p"))
                .extracting(row -> row.substring(0, row.indexOf('|')))
                .containsExactly("a", "a × b");
    }

    @Test
    void anEmptyGroupConfoundsTheTestsOfEachFactor() {
        MadeUpCohort cohort =
                run(crossing(factor("a", "between", "x", "y"), factor("b", "between", "on", "off")), 5, 5, 5, 0);

        assertThat(sentences(cohort, "time_s"))
                .allSatisfy(text -> assertThat(text)
                        .contains("group a = y, b = off", "A test of a or b alone is therefore confounded"));
    }

    @Test
    void unevenGroupsAreNamedWhereTheyBiasATest() {
        Random random = new Random(3);
        ToDoubleFunction<Step.Trial> timeS = trial -> (trial.condition().startsWith("z") ? 900 : 300)
                + random.nextGaussian() * (trial.condition().equals("x+on") ? 60 : 5);
        String[] factors = {factor("a", "between", "x", "y", "z"), factor("b", "between", "on", "off")};

        assertThat(sentences(run(crossing(factors), timeS, trial -> List.of(), 4, 12, 12, 12, 12, 12), "time_s")
                        .get(0))
                .contains("The smaller groups varied more", "These pairs pool the levels of b");
        assertThat(sentences(run(crossing(factors), timeS, trial -> List.of(), 6, 6, 6, 6, 6, 6), "time_s")
                        .get(0))
                .contains("Welch")
                .doesNotContain("smaller groups", "pool");
    }

    @Test
    void aCorrelationSaysHowFewPairsItRestsOn() {
        MadeUpCohort cohort = MadeUpCohort.of("swing-speed");
        for (int at = 0; at < 12; at++) {
            cohort.enrol(0, at % 2).completes("slow", 100).completes("fast", 90, at == 0 ? FALL : COIN);
        }

        List<String> sentences = sentences(cohort, "respawns");

        assertThat(sentences.get(1)).contains("r = -1.00 (from the 1 of 12 participants whose two values differed)");
        assertThat(sentences.get(0)).contains("Shapiro-Wilk test rejected the normality of the differences");
    }

    @Test
    void oneOrderForEverybodyConfoundsTheConditions() {
        MadeUpCohort cohort = MadeUpCohort.of("swing-speed");
        IntStream.range(0, 5)
                .forEach(at -> cohort.enrol(0, 0).completes("slow", 100 + at).completes("fast", 90 - at));

        assertThat(sentences(cohort, "time_s"))
                .allMatch(text -> text.contains("cannot be told from that of the order"));
    }

    @Test
    void techniquesWithOtherTopSpeedsSaySo() {
        MadeUpCohort unequal =
                run(crossing(factor("way", "within", technique("arm-swing", ""), technique("teleport", ""))), 6);

        assertThat(sentences(unequal, "time_s"))
                .allMatch(text ->
                        text.matches(".*top speeds differed \\(10 m/s for arm swing.* and unlimited for teleport.*"));
        assertThat(sentences(run(MadeUpCohort.of("three-techniques"), 6), "time_s"))
                .noneMatch(text -> text.contains("top speed"));
        assertThat(sentences(run(MadeUpCohort.of("swing-speed"), 6), "time_s"))
                .noneMatch(text -> text.contains("top speed"));
    }

    @Test
    void aPlugInsTopSpeedIsUnknownUnlessItsDescriptorGivesIt() {
        assertThat(besideArmSwing("", 10)).contains("top speeds may have differed", "unknown for gliding");
        assertThat(besideArmSwing("\"glide.mps\"", 4)).contains("top speeds differed", "4 m/s for gliding");
        assertThat(besideArmSwing("\"glide.mps\"", 10))
                .contains("paired t test")
                .doesNotContain("top speed");
        assertThatThrownBy(() -> besideArmSwing("\"cart.speedMps\"", 10))
                .hasMessageContaining("is not one of the technique's settings");
    }

    private static String besideArmSwing(String topSpeed, int mps) {
        Catalogue catalogue = Catalogue.builtIn()
                .withPlugin("glide.json", """
    {"technique": "glide", "class": "Glide", "description": "Glide.", "words": "gliding", "instructions": "Glide.", "gesture": "push-stick",
     "topSpeed": [%s],
     "settings": [{"key": "glide.mps", "type": "number", "unit": "m/s", "min": 1, "max": 20, "default": 2, "description": "Speed."}]}""".formatted(topSpeed).getBytes(StandardCharsets.UTF_8));
        return sentences(
                        run(
                                crossing(
                                        catalogue,
                                        factor(
                                                "way",
                                                "within",
                                                technique("arm-swing", ""),
                                                technique("glide", ", \"glide.mps\": " + mps))),
                                6),
                        "time_s")
                .get(0);
    }

    @Test
    void teleportsCoinsAreSetAsideAndTheLevelThatRemainsKeepsItsName() {
        MadeUpCohort mixed =
                run(crossing(factor("way", "within", technique("teleport", ""), technique("arm-swing", ""))), 6);
        MadeUpCohort alone = run(
                crossing(factor(
                        "way",
                        "within",
                        technique("teleport", ""),
                        "{\"name\": \"again\", \"settings\": {\"technique\": \"teleport\"}}")),
                6);

        assertThat(sentences(mixed, "coins"))
                .allSatisfy(text -> assertThat(text)
                        .contains(") for arm-swing.", "Laps by teleport were left out", "no value for “teleport”"));
        Shown coins = Shown.of(mixed.results(), "coins");
        assertThat(coins.rows("Quartiles")).singleElement().asString().startsWith("arm-swing|6|");
        assertThat(coins.plots().get(0).svg())
                .contains(">arm-swing<", "#d55e00")
                .doesNotContain("#0072b2");
        assertThat(sentences(alone, "coins"))
                .allMatch(text -> text.contains("cannot be compared with those of other techniques"));
    }
}
