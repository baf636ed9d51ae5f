package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.questionnaires.Questionnaire;

/** One thing that a participant does in a session. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Step.Instructions.class, name = "instructions"),
    @JsonSubTypes.Type(value = Step.Break.class, name = "break"),
    @JsonSubTypes.Type(value = Step.Questions.class, name = "questions"),
    @JsonSubTypes.Type(value = Step.Trial.class, name = "trial")
})
public sealed interface Step {
    record Instructions(String text) implements Step {}

    record Break(double durationS) implements Step {}

    /**
     * A questionnaire, a ranking, or a text that is read in the browser.
     *
     * @param ranked in a ranking, the condition that each item stands for; else empty
     */
    record Questions(
            Questionnaire questionnaire, boolean inBrowser, Timing timing, Occasion occasion, List<Occasion> ranked)
            implements Step {
        public Questions {
            ranked = List.copyOf(ranked);
        }
    }

    /** Marks a lap, from 1, of at most {@code laps} in a row. It is run only if those before it took less than {@code forS}. */
    record Timed(int lap, int laps, double forS) {}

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
            TrialSetup setup,

            @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
            Timed timed)
            implements Step {
        public Trial {
            levels = Collections.unmodifiableSortedMap(new TreeMap<>(levels));
        }

        public Trial(
                int number,
                int position,
                String condition,
                Map<String, String> levels,
                boolean practice,
                int repetition,
                String course,
                TrialSetup setup) {
            this(number, position, condition, levels, practice, repetition, course, setup, null);
        }
    }
}
