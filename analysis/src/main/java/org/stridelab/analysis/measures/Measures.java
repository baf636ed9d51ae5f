package org.stridelab.analysis.measures;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** The measures of a trial or of one stage. What could not be measured is absent, never 0. Each has the six decimals of the tables, so that the results rank the very numbers that are published. */
@SuppressWarnings("EnumOrdinal")
public final class Measures {
    static final Measures NONE = new Measures(Map.of());

    /** By ordinal, and NaN where absent. The results keep thousands of these. */
    private final double[] values = new double[Measure.values().length];

    Measures(Map<Measure, Double> values) {
        Arrays.fill(this.values, Double.NaN);
        values.forEach((measure, value) -> this.values[measure.ordinal()] = Decimals.rounded(value));
    }

    /** A teleport takes coins only where it lands, and not along its way as every other technique does. */
    public static boolean areCoinsComparable(Settings settings) {
        return !"teleport".equals(settings.values().get(Catalogue.TECHNIQUE));
    }

    public OptionalDouble get(Measure measure) {
        double value = values[measure.ordinal()];
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Whether its closing banner was reached. */
    public boolean isFinished() {
        return get(Measure.TIME_S).isPresent();
    }
}
