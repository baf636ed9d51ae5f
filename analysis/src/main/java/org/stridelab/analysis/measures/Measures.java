package org.stridelab.analysis.measures;

import java.util.Map;
import java.util.OptionalDouble;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** The measures of a trial or of one stage. What could not be measured is absent, never 0. */
public final class Measures {
    static final Measures NONE = new Measures(Map.of());

    private final Map<Measure, Double> values;

    Measures(Map<Measure, Double> values) {
        this.values = Map.copyOf(values);
    }

    /** A teleport takes coins only where it lands, and not along its way as every other technique does. */
    public static boolean areCoinsComparable(Settings settings) {
        return !"teleport".equals(settings.values().get(Catalogue.TECHNIQUE));
    }

    public OptionalDouble get(Measure measure) {
        Double value = values.get(measure);
        return value == null || value.isNaN() ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Whether its closing banner was reached. */
    public boolean isFinished() {
        return get(Measure.TIME_S).isPresent();
    }
}
