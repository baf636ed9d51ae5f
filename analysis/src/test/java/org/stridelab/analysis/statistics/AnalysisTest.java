package org.stridelab.analysis.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    private static final Map<String, List<String>> LEVELS = Map.of(
            "group", List.of("g0", "g1", "g2"), "site", List.of("s0", "s1"), "task", List.of("t0", "t1", "t2", "t3"));
    private static final Layout WITHIN = new Layout(List.of(), List.of("task"), LEVELS);
    private static final Layout MIXED = new Layout(List.of("group"), List.of("task"), LEVELS);

    /** A row for each participant, who take turns at groups and sites, and a column for each task. */
    private static List<Observation> observed(double[]... values) {
        List<Observation> rows = new ArrayList<>();
        for (int person = 0; person < values.length; person++) {
            for (int task = 0; task < values[person].length; task++) {
                rows.add(new Observation(
                        "P" + person,
                        Map.of("group", "g" + person % 3, "site", "s" + person % 2, "task", "t" + task),
                        values[person][task]));
            }
        }
        return rows;
    }

    private static double[][] noise(int people, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() ->
                        DoubleStream.generate(random::nextGaussian).limit(4).toArray())
                .limit(people)
                .toArray(double[][]::new);
    }

    private static double[] row(double... values) {
        return values;
    }

    @Test
    void thinDataGivesASentenceInsteadOfATest() {
        assertThat(Analysis.of(WITHIN, List.of()).notes()).containsExactly("There are no values to analyse.");
        hasNoAnova(
                Analysis.of(WITHIN, observed(row(1, 2), row(3, 4))), "No participant has a value in every condition");
        hasNoAnova(Analysis.of(WITHIN, observed(noise(1, 1))), "Only one participant");
        hasNoAnova(Analysis.of(new Layout(List.of(), List.of(), Map.of()), observed(noise(5, 1))), "no factors");
        hasNoAnova(
                Analysis.of(WITHIN, observed(row(0.3, 0.3, 0.3, 0.3), row(0.1 + 0.2, 0.3, 0.3, 0.3))),
                "All values are the same");
        hasNoAnova(Analysis.of(WITHIN, observed(row(0.1, 0.2, 0.3, 0.4), row(0.8, 0.9, 1, 1.1))), "no error variance");
        hasNoAnova(Analysis.of(MIXED, observed(noise(3, 1))), "each group has only one participant");
        hasNoAnova(
                Analysis.of(new Layout(List.of("group", "site"), List.of("task"), LEVELS), observed(noise(5, 1))),
                "in the group group = g2, site = s1");
        List<String> many = IntStream.range(0, 30).mapToObj(String::valueOf).toList();
        hasNoAnova(
                Analysis.of(new Layout(List.of("a"), List.of("b"), Map.of("a", many, "b", many)), List.of()),
                "too large");
    }

    private static void hasNoAnova(Analysis analysis, String reason) {
        assertThat(analysis.anova()).isEmpty();
        assertThat(analysis.notes()).anyMatch(note -> note.contains(reason));
    }

    @Test
    void fewerParticipantsThanConditionsAreCorrectedWithoutMauchlysTest() {
        Analysis analysis = Analysis.of(WITHIN, observed(noise(3, 2)));
        Effect effect = analysis.anova().get(0);
        assertThat(effect.sphericity().orElseThrow().mauchlyP()).isEmpty();
        assertThat(Apa.reportedP(effect))
                .isEqualTo(effect.sphericity().orElseThrow().ggP())
                .isNotEqualTo(effect.p());
        assertThat(analysis.notes()).singleElement().asString().contains("singular");
    }

    @Test
    void aGroupThatNobodyFinishedIsLeftOutAndNamed() {
        double[][] values = noise(6, 3);
        values[2][1] = Double.NaN;
        values[5][3] = Double.POSITIVE_INFINITY;
        Analysis analysis = Analysis.of(MIXED, observed(values));
        assertThat(analysis.dropped())
                .containsExactly(
                        new Analysis.Dropped("P2", "no value for task = t1"),
                        new Analysis.Dropped("P5", "no value for task = t3"));
        assertThat(analysis.anova().get(0).df1()).isEqualTo(1);
        assertThat(analysis.values()).hasSize(16);
        assertThat(analysis.notes()).anyMatch(note -> note.contains("leave out group = g2"));
    }

    @Test
    void noDataGivesANumberThatIsNotFiniteOrAGapWithoutAReason() {
        double[] scales = {1, 0.1, 1e-45, 1e-200, 1e49, 1e300};
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7919L);
            double scale = scales[random.nextInt(scales.length)];
            int kinds = 1 + random.nextInt(4);
            double[][] values = new double[random.nextInt(10)][4];
            for (double[] row : values) {
                Arrays.setAll(row, task -> random.nextInt(40) == 0 ? Double.NaN : scale * random.nextInt(kinds));
            }
            Layout layout = new Layout(
                    List.of("group", "site").subList(0, random.nextInt(3)),
                    List.of("task").subList(0, random.nextInt(2)),
                    LEVELS);
            List<Observation> rows = observed(values);
            Analysis analysis = Analysis.of(layout, rows);
            OrderEffects order = OrderEffects.of(rows.stream()
                    .map(row -> new Observation(row.participant(), row.levels(), random.nextInt(3), row.value()))
                    .toList());
            assertThat(analysis + " " + order).as("seed %d", seed).doesNotContain("NaN", "Infinity");
            assertThat(analysis.participants() + analysis.dropped().size()).isEqualTo(values.length);
            boolean whole = analysis.anova().size()
                            == Math.max(1, (1 << layout.factors().size()) - 1)
                    && analysis.factors().stream()
                            .flatMap(factor -> factor.pairs().stream())
                            .allMatch(
                                    pair -> pair.t().isPresent() && pair.rank().isPresent());
            assertThat(whole || !analysis.notes().isEmpty()).as("seed %d", seed).isTrue();
        }
    }

    @Test
    void theUnitOfMeasureAndTheOrderOfRowsChangeNoTest() {
        for (int seed = 0; seed < 8; seed++) {
            List<Observation> rows = observed(noise(10 + seed, seed));
            List<Observation> changed = new ArrayList<>(rows.stream()
                    .map(row -> new Observation(row.participant(), row.levels(), 5e6 - 1000 * row.value()))
                    .toList());
            Collections.shuffle(changed, new Random(seed));
            assertThat(pValues(Analysis.of(MIXED, changed)))
                    .as("seed %d", seed)
                    .hasSize(27)
                    .containsExactly(pValues(Analysis.of(MIXED, rows)), within(1e-9));
        }
    }

    private static double[] pValues(Analysis analysis) {
        return Stream.concat(
                        Stream.of(
                                        analysis.anova(),
                                        analysis.normalScores().orElseThrow().effects(),
                                        AlignedRanks.of(analysis).effects())
                                .flatMap(List::stream)
                                .map(Apa::reportedP),
                        analysis.factors().stream()
                                .flatMap(factor -> factor.pairs().stream())
                                .flatMap(pair -> Stream.of(
                                        pair.t().orElseThrow().pHolm(),
                                        pair.rank().orElseThrow().pHolm())))
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    @Test
    void anOrderEffectIsFoundUnlessEverybodyHadTheSameOrder() {
        List<Observation> rotated = new ArrayList<>();
        List<Observation> fixed = new ArrayList<>();
        List<Observation> rows = observed(noise(12, 4));
        for (int i = 0; i < rows.size(); i++) {
            int position = 1 + (i + i / 4) % 4;
            Observation row = new Observation(
                    rows.get(i).participant(),
                    Map.of("task", "t" + i % 4),
                    rows.get(i).value() / 1000 + 10 * (i % 4) - 2.5 * position);
            rotated.add(new Observation(row.participant(), row.levels(), position, row.value()));
            fixed.add(new Observation(row.participant(), row.levels(), 1 + i % 4, row.value()));
        }
        assertThat(OrderEffects.of(rotated).found()).isTrue();
        assertThat(String.join(" ", OrderEffects.of(rotated).inWords("")))
                .contains("a significant effect, F(3, 30)", "n = 12", "values fell by 2.50");
        assertThat(OrderEffects.of(fixed).test()).isEmpty();
        assertThat(OrderEffects.of(fixed).confounded()).isTrue();
        assertThat(OrderEffects.of(fixed).sentences().get(0)).contains("cannot be told apart");
    }
}
