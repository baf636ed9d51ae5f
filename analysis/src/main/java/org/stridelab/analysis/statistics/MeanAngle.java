package org.stridelab.analysis.statistics;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.stridelab.protocols.files.Decimals;

/**
 * The mean of angles on the circle, on which 170° and -170° average to 180°.
 *
 * @param degrees from -180 to 180; NaN where the angles cancel out
 * @param length of the mean of their unit vectors: 1 if they are all the same, and 0 if they cancel out
 */
public record MeanAngle(double degrees, double length) {
    public static MeanAngle of(DoubleStream degrees) {
        double[] radians = degrees.map(Math::toRadians).toArray();
        double sine = Arrays.stream(radians).map(StrictMath::sin).average().orElse(0);
        double cosine = Arrays.stream(radians).map(StrictMath::cos).average().orElse(0);
        double length = Math.min(1, StrictMath.hypot(sine, cosine));
        return new MeanAngle(length < 1e-9 ? Double.NaN : Math.toDegrees(StrictMath.atan2(sine, cosine)), length);
    }

    /** One for each participant and condition, bar those whose angles cancel out. */
    public static List<Observation> ofEach(List<Observation> angles) {
        return angles.stream()
                .collect(Collectors.groupingBy(
                        angle -> List.of(angle.participant(), angle.levels()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> new Observation(
                        own.get(0).participant(),
                        own.get(0).levels(),
                        own.get(0).position(),
                        Decimals.rounded(
                                of(own.stream().mapToDouble(Observation::value)).degrees())))
                .filter(Observation::hasValue)
                .toList();
    }

    /** Whether their plain mean is one of the angles between them: they span less than half the circle, and not ±180°. */
    public static boolean arePlainNumbers(List<Observation> angles) {
        DoubleSummaryStatistics range =
                angles.stream().mapToDouble(Observation::value).summaryStatistics();
        return range.getMax() - range.getMin() < 180;
    }

    /** The circular standard deviation, √(-2 ln R). */
    public double sdDegrees() {
        return Math.toDegrees(Math.sqrt(Math.abs(2 * StrictMath.log(length))));
    }
}
