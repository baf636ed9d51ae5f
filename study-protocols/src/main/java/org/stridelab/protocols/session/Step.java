package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** One thing that a participant does in a session. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Step.Instructions.class, name = "instructions"),
    @JsonSubTypes.Type(value = Step.Break.class, name = "break"),
    @JsonSubTypes.Type(value = Step.Trial.class, name = "trial")
})
public sealed interface Step {
    record Instructions(String text) implements Step {}

    record Break(double durationS) implements Step {}

    /**
     * A run of a course.
     *
     * @param number its place among the session's trials, from 1
     * @param position its condition's place in the order, from 1; 0 for practice outside the conditions
     * @param condition empty outside the conditions
     * @param repetition its place among the practice trials, or the measured ones, of its position
     */
    record Trial(
            int number,
            int position,
            String condition,
            Map<String, String> levels,
            boolean practice,
            int repetition,
            String course,
            TrialSetup setup)
            implements Step {
        public Trial {
            levels = Collections.unmodifiableSortedMap(new TreeMap<>(levels));
        }
    }
}
