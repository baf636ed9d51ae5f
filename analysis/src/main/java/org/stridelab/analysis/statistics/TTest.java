package org.stridelab.analysis.statistics;

/**
 * A two-sided t-test, with the 95% interval of the difference.
 *
 * @param test one of the names below
 * @param pHolm adjusted over the t-tests of the same factor
 * @param effectSize Cohen's dz within participants, else Hedges' g
 */
public record TTest(
        String test,
        double difference,
        double t,
        double df,
        double p,
        double pHolm,
        double ciLow,
        double ciHigh,
        double effectSize) {
    public static final String PAIRED = "paired";
    public static final String WELCH = "welch";

    /** Of a difference that the model for incomplete blocks has estimated, within participants or between them. */
    public static final String MODEL_WITHIN = "model-within";

    public static final String MODEL_BETWEEN = "model-between";

    TTest adjusted(double holm) {
        return new TTest(test, difference, t, df, p, holm, ciLow, ciHigh, effectSize);
    }
}
