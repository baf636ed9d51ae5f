package org.stridelab.analysis.statistics;

import java.util.Arrays;
import org.apache.commons.statistics.ranking.NaturalRanking;

/** Midranks, with what the tests need to correct for ties. */
final class Ranks {
    /** Means and differences that are equal on paper differ in their last bits, which would split true ties. */
    private static final double NINE_PLACES = 1e9;

    private final double[] ranks;
    private final double ties;

    /** Ranks the values as they are. */
    Ranks(double[] values) {
        // Adding zero turns -0.0 into 0.0, which the ranking would tell apart.
        ranks = new NaturalRanking()
                .apply(Arrays.stream(values).map(value -> value + 0.0).toArray());
        double n = values.length;
        // Each tie takes a twelfth of its t³ - t from the ranks' sum of squares.
        ties = n * n * n
                - n
                - 12
                        * Arrays.stream(ranks)
                                .map(rank -> Math.pow(rank - (n + 1) / 2, 2))
                                .sum();
    }

    static double[] rounded(double[] values) {
        return Arrays.stream(values).map(value -> round(value, NINE_PLACES)).toArray();
    }

    /** To the nearest multiple of {@code 1 / scale}, unless the value is too large to have such digits. */
    static double round(double value, double scale) {
        return Math.abs(value * scale) < 0x1p52 ? Math.rint(value * scale) / scale : value;
    }

    double get(int index) {
        return ranks[index];
    }

    double sum(int from, int count) {
        return Arrays.stream(ranks, from, from + count).sum();
    }

    /** The sum of t³ - t over the groups of t equal values. */
    double ties() {
        return ties;
    }

    boolean allTied() {
        return Arrays.stream(ranks).allMatch(rank -> rank == ranks[0]);
    }
}
