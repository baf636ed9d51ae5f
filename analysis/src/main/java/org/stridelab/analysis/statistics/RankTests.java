package org.stridelab.analysis.statistics;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.inference.MannWhitneyUTest;
import org.apache.commons.statistics.inference.PValueMethod;
import org.apache.commons.statistics.inference.WilcoxonSignedRankTest;

/** The tests on ranks. Each is absent where all values are tied. */
final class RankTests {
    private static final int EXACT_BELOW = 50;

    private RankTests() {}

    /** Wilcoxon's own treatment of zeros: they are discarded. */
    static Optional<RankTest> signedRank(double[] differences) {
        double[] kept = Arrays.stream(Ranks.rounded(differences))
                .filter(difference -> difference != 0)
                .toArray();
        int n = kept.length;
        if (n == 0) {
            return Optional.empty();
        }
        Ranks ranks = new Ranks(Arrays.stream(kept).map(Math::abs).toArray());
        double positive = IntStream.range(0, n)
                .filter(i -> kept[i] > 0)
                .mapToDouble(ranks::get)
                .sum();
        double expected = n * (n + 1.0) / 4;
        double variance = expected * (2.0 * n + 1) / 6 - ranks.ties() / 48;
        OptionalDouble exact = n < EXACT_BELOW && n == differences.length && ranks.ties() == 0
                ? OptionalDouble.of(WilcoxonSignedRankTest.withDefaults()
                        .with(PValueMethod.EXACT)
                        .test(kept)
                        .getPValue())
                : OptionalDouble.empty();
        return Optional.of(result(RankTest.SIGNED_RANK, n, positive, expected, variance, exact));
    }

    static Optional<RankTest> mannWhitney(double[] first, double[] second) {
        double[] a = Ranks.rounded(first);
        double[] b = Ranks.rounded(second);
        Ranks ranks = new Ranks(Samples.joined(a, b));
        if (ranks.allTied()) {
            return Optional.empty();
        }
        int n = a.length + b.length;
        double u = ranks.sum(0, a.length) - a.length * (a.length + 1.0) / 2;
        double expected = a.length / 2.0 * b.length;
        double variance = expected / 6 * (n + 1 - ranks.ties() / (n * (n - 1.0)));
        OptionalDouble exact = a.length < EXACT_BELOW && b.length < EXACT_BELOW && ranks.ties() == 0
                ? OptionalDouble.of(MannWhitneyUTest.withDefaults()
                        .with(PValueMethod.EXACT)
                        .test(a, b)
                        .getPValue())
                : OptionalDouble.empty();
        return Optional.of(result(RankTest.MANN_WHITNEY, n, u, expected, variance, exact));
    }

    private static RankTest result(
            String test, int n, double statistic, double expected, double variance, OptionalDouble exact) {
        double excess = statistic - expected;
        double z = (excess - Math.signum(excess) / 2) / Math.sqrt(variance);
        double normal = 2 * NormalDistribution.of(0, 1).survivalProbability(Math.abs(z));
        double p = Math.min(1, exact.orElse(normal));
        String method = exact.isPresent() ? RankTest.EXACT : RankTest.NORMAL;
        return new RankTest(test, n, statistic, method, p, p, z, normal, excess / expected);
    }

    /** Takes a sample for each level, with the participants in the same order in all. */
    static Optional<Omnibus> friedman(double[][] samples) {
        int k = samples.length;
        int n = samples[0].length;
        double[] excess = new double[k];
        double squares = 0;
        double[] own = new double[k];
        for (int participant = 0; participant < n; participant++) {
            for (int level = 0; level < k; level++) {
                own[level] = samples[level][participant];
            }
            Ranks ranks = new Ranks(Ranks.rounded(own));
            for (int level = 0; level < k; level++) {
                double centred = ranks.get(level) - (k + 1) / 2.0;
                excess[level] += centred;
                squares += centred * centred;
            }
        }
        if (squares == 0) {
            return Optional.empty();
        }
        double chiSq = (k - 1) * Arrays.stream(excess).map(sum -> sum * sum).sum() / squares;
        return Optional.of(
                new Omnibus(Omnibus.FRIEDMAN, chiSq, k - 1, Samples.upperChiSq(chiSq, k - 1), chiSq / (n * (k - 1.0))));
    }

    static Optional<Omnibus> kruskalWallis(double[][] groups) {
        double[] all = Ranks.rounded(Samples.joined(groups));
        Ranks ranks = new Ranks(all);
        if (ranks.allTied()) {
            return Optional.empty();
        }
        double n = all.length;
        double between = 0;
        int start = 0;
        for (double[] group : groups) {
            between += group.length * Math.pow(ranks.sum(start, group.length) / group.length - (n + 1) / 2, 2);
            start += group.length;
        }
        double share = between / ((n * n * n - n - ranks.ties()) / 12);
        double chiSq = (n - 1) * share;
        int df = groups.length - 1;
        return Optional.of(new Omnibus(Omnibus.KRUSKAL_WALLIS, chiSq, df, Samples.upperChiSq(chiSq, df), share));
    }
}
