package org.stridelab.analysis.statistics;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** The Shapiro-Wilk test, by the approximations of Royston (1992), Statistics and Computing 2, 117-119. A small p speaks against normality. */
public record ShapiroWilk(double w, double p) {
    static final int MAX_VALUES = 5000;
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    static Optional<ShapiroWilk> test(double[] values) {
        int n = values.length;
        if (n < 3 || n > MAX_VALUES || Samples.sd(values) <= Samples.noise(values)) {
            return Optional.empty();
        }
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double[] weights = weights(n);
        double weighted = 0;
        for (int i = 0; i < weights.length; i++) {
            weighted += weights[i] * (sorted[n - 1 - i] - sorted[i]);
        }
        double w = Math.min(1, Math.pow(weighted / Samples.sd(values), 2) / (n - 1));
        return Optional.of(new ShapiroWilk(w, p(w, n)));
    }

    /** The weights of the upper half of the order statistics, largest first. */
    private static double[] weights(int n) {
        if (n == 3) {
            return new double[] {Math.sqrt(0.5)};
        }
        double[] scores = new double[n / 2];
        Arrays.setAll(scores, i -> NORMAL.inverseSurvivalProbability((i + 0.625) / (n + 0.25)));
        double squares = 2 * Arrays.stream(scores).map(score -> score * score).sum();
        double u = 1 / Math.sqrt(n);
        double[] corrections = {
            polynomial(u, 0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
            polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633)
        };
        // The outermost one or two are corrected, and the others scaled so that all have unit length.
        int corrected = n > 5 ? 2 : 1;
        double[] weights = new double[scores.length];
        double innerScores = squares;
        double innerWeights = 1;
        for (int i = 0; i < corrected; i++) {
            weights[i] = scores[i] / Math.sqrt(squares) + corrections[i];
            innerScores -= 2 * scores[i] * scores[i];
            innerWeights -= 2 * weights[i] * weights[i];
        }
        for (int i = corrected; i < weights.length; i++) {
            weights[i] = scores[i] * Math.sqrt(innerWeights / innerScores);
        }
        return weights;
    }

    private static double p(double w, int n) {
        if (n == 3) {
            return Math.max(0, Math.min(1, 6 / Math.PI * Math.asin(Math.sqrt(w)) - 2));
        }
        double logRest = Math.log1p(-w);
        if (n < 12) {
            double normalised = -Math.log(polynomial(n, -2.273, 0.459) - logRest);
            double mean = polynomial(n, 0.5440, -0.39978, 0.025054, -0.0006714);
            double sd = Math.exp(polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322));
            return NORMAL.survivalProbability((normalised - mean) / sd);
        }
        double mean = polynomial(Math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915);
        double sd = Math.exp(polynomial(Math.log(n), -0.4803, -0.082676, 0.0030302));
        return NORMAL.survivalProbability((logRest - mean) / sd);
    }

    private static double polynomial(double x, double... ascending) {
        double sum = 0;
        for (int i = ascending.length - 1; i >= 0; i--) {
            sum = sum * x + ascending[i];
        }
        return sum;
    }
}
