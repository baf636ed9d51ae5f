package org.stridelab.analysis.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;

class IncompleteBlocksTest {
    private static final int[][] PAIRS = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}, {3, 1}};

    private static final Layout MIXED =
            new Layout(List.of("g"), List.of("c"), Map.of("g", List.of("0", "1"), "c", List.of("0", "1", "2", "3")));

    private static double made(int p, int c) {
        return 10 + 3 * Math.sin(p) + c + 2 * (p % 2) + Math.sin(7 * p + 3 * c * c);
    }

    /** The groups take turns, and each goes through the rows. */
    private static List<Observation> data(int people, int[][] rows, ToDoubleBiFunction<Integer, Integer> value) {
        List<Observation> data = new ArrayList<>();
        for (int p = 0; p < people; p++) {
            for (int c : rows[p / 2 % rows.length]) {
                data.add(new Observation("P" + p, Map.of("g", "" + p % 2, "c", "" + c), value.applyAsDouble(p, c)));
            }
        }
        return data;
    }

    private static Effect effect(Analysis analysis, String name) {
        return analysis.anova().stream()
                .filter(effect -> effect.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** R 4, with sum contrasts: drop1(lm(y ~ participant + c + g:c)), and lm of the participants' means on g and their mean columns. */
    @Test
    void anUnevenSampleGivesTheAnswersOfLinearModelsInR() {
        Analysis analysis = Analysis.ofIncompleteBlocks(MIXED, data(17, PAIRS, IncompleteBlocksTest::made));

        assertThat(analysis.participants()).isEqualTo(17);
        assertThat(effect(analysis, "c").ss()).isCloseTo(30.76010424, within(1e-7));
        assertThat(effect(analysis, "c").ssError()).isCloseTo(10.27132890, within(1e-7));
        assertThat(effect(analysis, "c").p()).isCloseTo(0.00123195, within(1e-8));
        assertThat(effect(analysis, "g:c").p()).isCloseTo(0.99421645, within(1e-8));
        assertThat(effect(analysis, "g").p()).isCloseTo(0.0195119097196, within(1e-10));
        TTest groups = analysis.factors().get(0).pairs().get(0).t().orElseThrow();
        assertThat(groups.difference()).isCloseTo(2 * -1.1278448908451, within(1e-10));
        assertThat(groups.df()).isEqualTo(9);
        TTest first = analysis.factors().get(1).pairs().get(0).t().orElseThrow();
        assertThat(first.difference()).isCloseTo(-0.446491163784, within(1e-10));
        assertThat(first.t()).isCloseTo(-0.824569363687, within(1e-10));
    }

    @Test
    void completeBlocksGiveTheUsualAnova() {
        List<Observation> data = data(9, new int[][] {{0, 1, 2, 3}}, IncompleteBlocksTest::made);
        Analysis ofBlocks = Analysis.ofIncompleteBlocks(MIXED, data);

        assertThat(Analysis.of(MIXED, data).anova()).hasSize(3).allSatisfy(usual -> {
            assertThat(effect(ofBlocks, usual.name()).p()).isCloseTo(usual.p(), within(1e-10));
            assertThat(effect(ofBlocks, usual.name()).etaSqGeneralized())
                    .isCloseTo(usual.etaSqGeneralized(), within(1e-10));
        });
    }

    @Test
    void whatTheRowsCannotTellApartIsNotTested() {
        Analysis apart =
                Analysis.ofIncompleteBlocks(MIXED, data(12, new int[][] {{0, 1}, {2, 3}}, IncompleteBlocksTest::made));
        assertThat(apart.anova()).extracting(Effect::name).doesNotContain("c");
        assertThat(apart.notes()).anyMatch(note -> note.startsWith("There is no test of c, because the conditions"));

        assertThat(Analysis.ofIncompleteBlocks(MIXED, data(12, PAIRS, (p, c) -> 0.1))
                        .anova())
                .isEmpty();
    }

    /** Participants differ three times as much as their trials, which raw means by condition would take for effects. */
    @Test
    void oneStudyInTwentyHasAFalseFinding() {
        int studies = Integer.getInteger("simulated.studies", 300);
        Random chance = new Random(1);
        int[] found = new int[2];
        for (int study = 0; study < studies; study++) {
            double[] own =
                    chance.doubles(24).map(unused -> 3 * chance.nextGaussian()).toArray();
            Analysis analysis =
                    Analysis.ofIncompleteBlocks(MIXED, data(24, PAIRS, (p, c) -> own[p] + chance.nextGaussian()));
            found[0] += effect(analysis, "c").p() < Apa.ALPHA ? 1 : 0;
            found[1] += effect(analysis, "g").p() < Apa.ALPHA ? 1 : 0;
        }
        for (int count : found) {
            assertThat((double) count / studies).isCloseTo(0.05, within(4 * Math.sqrt(0.05 * 0.95 / studies)));
        }
    }
}
