package org.stridelab.analysis.measures;

import java.util.Map;
import java.util.OptionalDouble;

/** The measures of a trial or of one stage. What could not be measured is absent, never 0. */
public final class Measures {
    static final Measures NONE = new Measures(Map.of());

    private final Map<Measure, Double> values;

    Measures(Map<Measure, Double> values) {
        this.values = Map.copyOf(values);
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
