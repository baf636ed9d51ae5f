package org.stridelab.analysis.power;

import java.util.Optional;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.statistics.distribution.TDistribution;
import org.stridelab.protocols.files.Labelled;

/** The two-sided t-test that a study is sized for. */
public enum Contrast implements Labelled {
    PAIRED(1),
    TWO_SAMPLE(2);

    /** The Poisson weights beyond this many standard deviations, and as many terms, are below any double's notice. */
    private static final int TAIL = 12;

    private final int samples;

    Contrast(int samples) {
        this.samples = samples;
    }

    public static Optional<Contrast> labelled(String label) {
        return Labelled.find(values(), label);
    }

    int samples() {
        return samples;
    }

    /**
     * The chance of rejecting in either tail, with {@code n} pairs or {@code n} in each group. The square of a noncentral
     * t is a noncentral F, which is a Poisson mixture of beta distributions.
     */
    double power(double n, double effect, double alpha) {
        double df = samples * (n - 1);
        double critical = TDistribution.of(df).inverseSurvivalProbability(alpha / 2);
        double share = df / (df + critical * critical);
        double mean = effect * effect * n / samples / 2;
        double reach = TAIL * (Math.sqrt(mean) + 1);
        double power = 0;
        for (int j = (int) Math.max(0, mean - reach); j <= mean + reach; j++) {
            power += Math.exp(j * Math.log(mean) - mean - LogGamma.value(j + 1.0))
                    * RegularizedBeta.value(share, df / 2, j + 0.5);
        }
        return Math.min(1, power);
    }
}
