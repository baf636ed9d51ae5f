package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.protocols.study.Studies.design;
import static org.stridelab.protocols.study.Studies.factor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.session.Cohort;

class CounterbalancingTest {
    private static final String WILLIAMS = "balanced-latin-square";

    /** Enrols until {@code size} participants remain; before each enrolment somebody may drop out. */
    private static List<Assignment> enrol(Study study, int size, int dropouts, long seed) {
        Random random = new Random(seed);
        List<Assignment> held = new ArrayList<>();
        int dropped = 0;
        for (int draw = 0; held.size() < size || dropped < dropouts; draw++) {
            if (!held.isEmpty() && dropped < dropouts && (held.size() == size || random.nextInt(3) == 0)) {
                held.remove(random.nextInt(held.size()));
                dropped++;
            }
            Counterbalancer balancer = study.counterbalancer(Cohort.REAL);
            held.forEach(balancer::take);
            held.add(balancer.next(draw));
        }
        return held;
    }

    private static List<List<String>> sequences(Study study, List<Assignment> held) {
        return held.stream()
                .map(one ->
                        study.conditionsFor(one).stream().map(Condition::name).toList())
                .toList();
    }

    private static void assertPositionsBalanced(List<List<String>> sequences, int conditions) {
        Map<String, Integer> counts = new HashMap<>();
        for (List<String> sequence : sequences) {
            assertThat(sequence).hasSize(conditions).doesNotHaveDuplicates();
            IntStream.range(0, conditions).forEach(at -> counts.merge(sequence.get(at) + "@" + at, 1, Integer::sum));
        }
        assertThat(counts).hasSize(conditions * conditions);
        assertThat(counts.values()).containsOnly(sequences.size() / conditions);
    }

    private static void assertBalanced(List<List<String>> sequences, int conditions) {
        assertPositionsBalanced(sequences, conditions);
        Map<String, Integer> pairs = new HashMap<>();
        for (List<String> sequence : sequences) {
            IntStream.range(1, conditions)
                    .forEach(at -> pairs.merge(sequence.get(at - 1) + ">" + sequence.get(at), 1, Integer::sum));
        }
        assertThat(pairs).hasSize(conditions * (conditions - 1));
        assertThat(pairs.values()).containsOnly(sequences.size() / conditions);
    }

    @Property(seed = "1", tries = 40)
    void williamsSquaresBalancePositionAndCarryoverAlsoAfterDropouts(
            @ForAll @IntRange(min = 1, max = 3) int sets, @ForAll @IntRange(max = 15) int dropouts, @ForAll int seed) {
        for (int conditions = 2; conditions <= 12; conditions++) {
            Study study = design(WILLIAMS, seed, factor("a", "within", conditions, false));
            int fullSet = study.fullSet().orElseThrow();
            assertThat(fullSet).isEqualTo(conditions % 2 == 0 ? conditions : 2 * conditions);
            assertBalanced(sequences(study, enrol(study, sets * fullSet, dropouts, seed)), conditions);
        }
    }

    @Property(seed = "2", tries = 100)
    void eachGroupOfAMixedDesignIsBalanced(
            @ForAll @IntRange(min = 2, max = 4) int groups,
            @ForAll @IntRange(min = 2, max = 12) int conditions,
            @ForAll @IntRange(max = 15) int dropouts,
            @ForAll int seed) {
        Study study =
                design(WILLIAMS, seed, factor("g", "between", groups, false), factor("a", "within", conditions, false));
        Map<Integer, List<Assignment>> byGroup = enrol(study, study.fullSet().orElseThrow(), dropouts, seed).stream()
                .collect(Collectors.groupingBy(Assignment::group));
        assertThat(byGroup).hasSize(groups);
        byGroup.values().forEach(members -> assertBalanced(sequences(study, members), conditions));
    }

    @Property(seed = "3", tries = 50)
    void blockedFactorsAreBalancedAmongBlocksAndWithinThem(
            @ForAll @IntRange(min = 2, max = 4) int outer,
            @ForAll @IntRange(min = 2, max = 5) int inner,
            @ForAll int seed) {
        Study study = design(WILLIAMS, seed, factor("i", "within", inner, false), factor("o", "within", outer, true));
        List<List<String>> blockOrders = new ArrayList<>();
        Map<String, List<List<String>>> withinBlock = new HashMap<>();
        List<Assignment> held = enrol(study, study.fullSet().orElseThrow(), 3, seed);
        for (Assignment assignment : held) {
            List<Condition> run = study.conditionsFor(assignment);
            List<String> blocks = new ArrayList<>();
            for (int start = 0; start < run.size(); start += inner) {
                List<Condition> block = run.subList(start, start + inner);
                String level = block.get(0).levels().get("o");
                assertThat(block)
                        .allMatch(condition -> condition.levels().get("o").equals(level));
                blocks.add(level);
                withinBlock
                        .computeIfAbsent(level, key -> new ArrayList<>())
                        .add(block.stream().map(Condition::name).toList());
            }
            blockOrders.add(blocks);
        }
        assertBalanced(blockOrders, outer);
        withinBlock.values().forEach(sequences -> assertBalanced(sequences, inner));
        assertPositionsBalanced(sequences(study, held), outer * inner);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5})
    void theOtherSchemesDoWhatTheirNamesSay(int conditions) {
        String factor = factor("a", "within", conditions, false);
        Study all = design("all-permutations", 1, factor);
        List<List<String>> permutations =
                sequences(all, enrol(all, all.fullSet().orElseThrow(), 2, 1));
        assertThat(permutations)
                .doesNotHaveDuplicates()
                .hasSize(IntStream.rangeClosed(1, conditions).reduce(1, (a, b) -> a * b));
        assertBalanced(permutations, conditions);

        Study latin = design("latin-square", 1, factor);
        assertPositionsBalanced(sequences(latin, enrol(latin, conditions, 2, 1)), conditions);

        Study fixed = design("fixed", 1, factor);
        assertThat(sequences(fixed, enrol(fixed, 3, 0, 1)))
                .containsOnly(
                        IntStream.range(0, conditions).mapToObj(i -> "a" + i).toList());
    }

    @Test
    void randomOrdersFollowTheSeedAndAReplacementInheritsOne() {
        Study study = design("random", 5, factor("a", "within", 6, false));
        List<List<String>> drawn = sequences(study, enrol(study, 10, 0, 1));
        assertThat(Set.copyOf(drawn)).hasSizeGreaterThan(8);
        assertThat(sequences(study, enrol(study, 10, 4, 2))).containsExactlyInAnyOrderElementsOf(drawn);
        Study other = design("random", 6, factor("a", "within", 6, false));
        assertThat(sequences(other, enrol(other, 10, 0, 1))).isNotEqualTo(drawn);
    }

    @Test
    void tiesAreBrokenByChanceNotByRowNumber() {
        Set<Integer> firstRows = new HashSet<>();
        for (int seed = 0; seed < 40; seed++) {
            firstRows.add(enrol(design(WILLIAMS, seed, factor("a", "within", 4, false)), 1, 0, 0)
                    .get(0)
                    .row());
        }
        assertThat(firstRows).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void aSuppliedTableIsUsedAsWritten() {
        Study study = Studies.read(
                "'order': [['a2','a0','a1'], ['a1','a2','a0']], 'factors': [" + factor("a", "within", 3, false) + "]");
        assertThat(sequences(study, enrol(study, 2, 1, 1)))
                .containsExactlyInAnyOrder(List.of("a2", "a0", "a1"), List.of("a1", "a2", "a0"));
    }
}
