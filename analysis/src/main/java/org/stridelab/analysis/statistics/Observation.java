package org.stridelab.analysis.statistics;

import java.util.Map;

/**
 * One measured value.
 *
 * @param levels the level of each factor, by the factor's name
 * @param position its condition's place in the participant's order; 0 outside the conditions, or where it is not known
 * @param value NaN where it is missing, so that its participant is still accounted for
 */
public record Observation(String participant, Map<String, String> levels, int position, double value) {
    /** Beyond this, the fourth powers in Welch's degrees of freedom and in the sphericity corrections overflow. */
    public static final double LARGEST = 1e50;

    public Observation(String participant, Map<String, String> levels, double value) {
        this(participant, levels, 0, value);
    }

    boolean hasValue() {
        return Math.abs(value) <= LARGEST;
    }
}
