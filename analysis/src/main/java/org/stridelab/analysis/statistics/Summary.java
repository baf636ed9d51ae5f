package org.stridelab.analysis.statistics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.statistics.descriptive.Quantile;

/**
 * Descriptives of one sample. Quartiles are Hyndman and Fan's type 7, and the interval is the mean's, at 95%.
 *
 * @param sd absent for a single value, as is the interval
 * @param shapiro absent for constant values, for fewer than 3 and for more than 5,000
 */
public record Summary(
        int n,
        double mean,
        double median,
        double q1,
        double q3,
        OptionalDouble sd,
        OptionalDouble ciLow,
        OptionalDouble ciHigh,
        Optional<ShapiroWilk> shapiro) {
    /** Summarises one finite value or more. */
    public static Summary of(double... values) {
        int n = values.length;
        if (n == 0) {
            throw new IllegalArgumentException("there are no values to summarise");
        }
        double mean = Samples.mean(values);
        double[] quartiles = Quantile.withDefaults()
                .with(Quantile.EstimationMethod.HF7)
                .withCopy(true)
                .evaluate(values, 0.25, 0.5, 0.75);
        if (n == 1) {
            OptionalDouble none = OptionalDouble.empty();
            return new Summary(n, mean, mean, mean, mean, none, none, none, Optional.empty());
        }
        double sd = Samples.sd(values);
        double margin = Samples.criticalT(n - 1) * sd / Math.sqrt(n);
        OptionalDouble low = OptionalDouble.of(mean - margin);
        OptionalDouble high = OptionalDouble.of(mean + margin);
        Optional<ShapiroWilk> shapiro = ShapiroWilk.test(values);
        return new Summary(
                n, mean, quartiles[1], quartiles[0], quartiles[2], OptionalDouble.of(sd), low, high, shapiro);
    }

    /** A participant enters it once, with the mean of their values. */
    public static Summary ofParticipants(List<Observation> values) {
        Map<String, Double> means = values.stream()
                .collect(Collectors.groupingBy(
                        Observation::participant, LinkedHashMap::new, Collectors.averagingDouble(Observation::value)));
        return of(means.values().stream().mapToDouble(Double::doubleValue).toArray());
    }
}
