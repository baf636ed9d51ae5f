package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The analysis of a design in which each participant has only some of the conditions (Yates, 1936). An effect is estimated
 * from the differences within participants, by the linear model of participant and condition. One that never differs within a
 * participant is estimated from their means, allowing for the conditions that each had.
 */
final class IncompleteBlocks {
    private final Layout layout;
    private final FactorCells all;

    /** Each participant's means, by cell. */
    private final Map<String, Map<Integer, Double>> blocks = new LinkedHashMap<>();

    private final List<Analysis.Dropped> dropped = new ArrayList<>();

    IncompleteBlocks(Layout layout, List<Observation> observations) {
        this.layout = layout;
        all = new FactorCells(layout.factors(), layout);
        observations.stream()
                .collect(Collectors.groupingBy(Observation::participant, LinkedHashMap::new, Collectors.toList()))
                .forEach((participant, rows) -> {
                    Map<Integer, Double> means = rows.stream()
                            .filter(row -> row.hasValue() && all.cell(row.levels()) >= 0)
                            .collect(Collectors.groupingBy(
                                    row -> all.cell(row.levels()),
                                    TreeMap::new,
                                    Collectors.averagingDouble(Observation::value)));
                    if (means.isEmpty()) {
                        dropped.add(new Analysis.Dropped(participant, CompleteCases.NO_VALUE));
                    } else {
                        blocks.put(participant, means);
                    }
                });
    }

    /** {@code rows} is the number of observations that were given. */
    Analysis analysis(int rows) {
        List<String> notes = new ArrayList<>();
        List<Observation> values = values();
        Tests tests = new Tests(List.of(), List.of());
        Optional<NormalScores> byRank = Optional.empty();
        if (blocks.size() < 2) {
            notes.add(blocks.isEmpty() ? "There are no values to analyse." : "A test needs at least two participants.");
        } else {
            tests = tests(notes);
            IncompleteBlocks scores = new IncompleteBlocks(layout, NormalScores.scored(values));
            Tests ofScores = scores.tests(new ArrayList<>());
            byRank = Optional.of(new NormalScores(ofScores.effects(), ofScores.factors(), scores.cells()));
        }
        return new Analysis(
                layout,
                true,
                rows,
                blocks.size(),
                dropped,
                values,
                cells(),
                tests.effects(),
                tests.factors(),
                byRank,
                Map.of(Analysis.Topic.ALL, notes));
    }

    private record Tests(List<Effect> effects, List<FactorTests> factors) {}

    private Tests tests(Collection<String> notes) {
        List<Integer> terms = all.terms().stream().skip(1).toList();
        Stratum within = Stratum.withinParticipants(all, blocks.values(), terms);
        Stratum between = Stratum.betweenParticipants(all, blocks.values(), terms, within.terms());
        double allErrors = within.ssError() + between.ssError();
        List<Effect> effects = new ArrayList<>();
        List<FactorTests> factors = new ArrayList<>();
        for (int term : terms) {
            Stratum stratum = within.terms().contains(term) ? within : between;
            String name = String.join(":", all.factors(term));
            if (!stratum.terms().contains(term)) {
                notes.add("There is no test of " + name + ", because the conditions that each participant ran do not"
                        + " tell it from other differences."
                        + (Integer.bitCount(term) > 1 ? " The other tests take it to be absent." : ""));
            } else if (!stratum.hasError()) {
                notes.add("There is no test of " + name + ", because there is no error variance to test it against.");
            } else {
                effects.add(stratum.effect(term, allErrors));
                if (Integer.bitCount(term) == 1) {
                    List<Pair> pairs = pairs(Integer.numberOfTrailingZeros(term), stratum);
                    factors.add(new FactorTests(name, stratum.isWithin(), blocks.size(), Optional.empty(), pairs));
                }
            }
        }
        return new Tests(effects, factors);
    }

    private List<Pair> pairs(int factor, Stratum stratum) {
        List<String> levels = all.levels(factor);
        List<Pair> pairs = new ArrayList<>();
        for (int a = 0; a < levels.size(); a++) {
            for (int b = a + 1; b < levels.size(); b++) {
                double[] weights = new double[all.cells()];
                for (int cell = 0; cell < weights.length; cell++) {
                    int level = all.level(cell, factor);
                    weights[cell] = (level == a ? 1.0 : level == b ? -1.0 : 0) * levels.size() / weights.length;
                }
                pairs.add(new Pair(
                        levels.get(a),
                        levels.get(b),
                        Optional.empty(),
                        Optional.of(stratum.contrast(1 << factor, weights)),
                        Optional.empty()));
            }
        }
        return OneFactor.adjusted(pairs);
    }

    private List<Observation> values() {
        List<Observation> values = new ArrayList<>();
        blocks.forEach((participant, means) ->
                means.forEach((cell, mean) -> values.add(new Observation(participant, all.named(cell), mean))));
        return values;
    }

    private List<Analysis.Cell> cells() {
        return IntStream.range(0, all.cells())
                .boxed()
                .<Analysis.Cell>flatMap((Integer cell) -> {
                    double[] values = blocks.values().stream()
                            .map(means -> means.get(cell))
                            .filter(Objects::nonNull)
                            .mapToDouble(Double::doubleValue)
                            .toArray();
                    return values.length == 0
                            ? Stream.empty()
                            : Stream.of(new Analysis.Cell(all.named(cell), Summary.of(values)));
                })
                .toList();
    }
}
