package org.stridelab.analysis.scoring;

import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Sums up Fast Motion Sickness ratings that were given one after the other. */
public final class SicknessSeries {
    public static final String MEAN = "fms_mean";
    public static final String PEAK = "fms_peak";

    private SicknessSeries() {}

    /** By name, in order. Both are NaN if there is no rating, or one is NaN. */
    public static Map<String, Double> scores(double... ratings) {
        DoubleSummaryStatistics summary = DoubleStream.of(ratings).summaryStatistics();
        Map<String, Double> scores = new LinkedHashMap<>();
        scores.put(MEAN, ratings.length == 0 ? Double.NaN : summary.getAverage());
        scores.put(PEAK, ratings.length == 0 ? Double.NaN : summary.getMax());
        return scores;
    }
}
