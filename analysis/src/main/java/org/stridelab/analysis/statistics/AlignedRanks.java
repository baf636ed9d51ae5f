package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The aligned rank transform of Wobbrock, Findlater, Gergle and Higgins (2011). It finds effects that are not there in counts
 * and other skewed or discrete data (Tsandilas and Casiez), so it is made only on request.
 */
public final class AlignedRanks {
    /** The ANOVA of the aligned ranks, with what its reader must know. */
    public record Result(List<Effect> effects, List<String> notes) {}

    private static final double EIGHT_PLACES = 1e8;

    private final CompleteCases cases;
    private final double[][] means;
    private final int[] sizes;
    private final int width;
    private final Map<Integer, double[]> marginalMeans = new HashMap<>();

    private AlignedRanks(CompleteCases cases) {
        this.cases = cases;
        means = cases.groupMeans(cases.values());
        sizes = cases.groupSizes();
        width = cases.within().cells();
    }

    /** Of the values that an analysis used. */
    public static Result of(Analysis analysis) {
        if (analysis.incomplete()) {
            return new Result(List.of(), List.of("There is no aligned rank transform for incomplete blocks."));
        }
        if (analysis.normalScores().isEmpty()) {
            return new Result(
                    List.of(),
                    List.of("There is no aligned rank transform, which needs an ANOVA of two factors or more."));
        }
        List<String> notes = new ArrayList<>(
                List.of(
                        "The aligned rank transform finds effects that are not there in counts, ratings and other skewed or discrete data. Prefer the normal scores."));
        return new Result(
                new AlignedRanks(new CompleteCases(analysis.layout(), analysis.values())).table(notes), notes);
    }

    /** Each effect's row from the ANOVA of the ranks that were aligned for it. */
    private List<Effect> table(Collection<String> notes) {
        List<Effect> table = new ArrayList<>();
        int shift = cases.between().factors().size();
        for (int term : cases.all().terms()) {
            if (term != 0) {
                new Anova(cases, ranks(term))
                        .effect(term & ((1 << shift) - 1), term >> shift)
                        .ifPresentOrElse(
                                table::add,
                                () -> notes.add("The aligned rank transform cannot test "
                                        + String.join(":", cases.all().factors(term))
                                        + ", because its ranks have no error variance."));
            }
        }
        return table;
    }

    private double[][] ranks(int term) {
        double[] effect = estimate(term);
        double[][] values = cases.values();
        double[] aligned = new double[values.length * width];
        for (int row = 0; row < values.length; row++) {
            int group = cases.group(row);
            for (int cell = 0; cell < width; cell++) {
                aligned[row * width + cell] = Ranks.round(
                        values[row][cell] - means[group][cell] + effect[group * width + cell], EIGHT_PLACES);
            }
        }
        Ranks ranks = new Ranks(aligned);
        double[][] ranked = new double[values.length][width];
        for (int i = 0; i < aligned.length; i++) {
            ranked[i / width][i % width] = ranks.get(i);
        }
        return ranked;
    }

    /** The term's effect in each cell: the means of its margins, with alternating signs. */
    private double[] estimate(int term) {
        double[] effect = new double[sizes.length * width];
        for (int part : cases.all().terms()) {
            if ((part & term) == part) {
                double[] margin = marginalMeans.computeIfAbsent(part, this::marginalMeans);
                int sign = Integer.bitCount(term ^ part) % 2 == 0 ? 1 : -1;
                Arrays.setAll(effect, cell -> effect[cell] + sign * margin[cell]);
            }
        }
        return effect;
    }

    /** For each cell, the mean of all observations that share its levels of these factors. */
    private double[] marginalMeans(int factors) {
        int[] margins = IntStream.range(0, sizes.length * width)
                .map(cell -> cases.all().margin(cell, factors))
                .toArray();
        double[] sums = new double[margins.length];
        double[] counts = new double[margins.length];
        for (int cell = 0; cell < margins.length; cell++) {
            sums[margins[cell]] += sizes[cell / width] * means[cell / width][cell % width];
            counts[margins[cell]] += sizes[cell / width];
        }
        return Arrays.stream(margins)
                .mapToDouble(margin -> sums[margin] / counts[margin])
                .toArray();
    }
}
