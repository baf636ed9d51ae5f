package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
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
    /** The visitor. A new kind of step adds a parameter here, so nothing compiles until every caller handles it. */
    default <R> R visit(
            Function<Instructions, R> instructions,
            Function<Break, R> pause,
            Function<Questions, R> questions,
            Function<Trial, R> trial) {
        if (this instanceof Instructions step) {
            return instructions.apply(step);
        }
        if (this instanceof Break step) {
            return pause.apply(step);
        }
        return this instanceof Questions step ? questions.apply(step) : trial.apply((Trial) this);
    }

    /** For code that is about trials alone. Code that must do something for each kind calls {@link #visit}. */
    default Optional<Trial> asTrial() {
        return this instanceof Trial trial ? Optional.of(trial) : Optional.empty();
    }

    default Optional<Questions> asQuestions() {
        return this instanceof Questions questions ? Optional.of(questions) : Optional.empty();
    }

    /** Null unless it is still run after a sickness stop. Else the least position that the stopped trial must have for that. */
    default @Nullable Integer afterStop() {
        return null;
    }

    /** The same step, to be run also after a stop at this position or a later one. A trial never is. */
    default Step keptAfterStop(int position) {
        return this.<Step>visit(
                instructions -> new Instructions(instructions.text(), position),
                pause -> new Break(pause.durationS(), position),
                asked -> new Questions(
                        asked.questionnaire(),
                        asked.inBrowser(),
                        asked.timing(),
                        asked.occasion(),
                        asked.ranked(),
                        asked.itemOrder(),
                        position),
                trial -> trial);
    }

    /** Whether it is still run when sickness has stopped an earlier trial at this position, and the study skips the travel. */
    default boolean followsStopAt(int position) {
        Integer least = afterStop();
        return least != null && least <= position;
    }

    static Stream<Trial> trialsIn(List<Step> steps) {
        return steps.stream().flatMap(step -> step.asTrial().stream());
    }

    static Stream<Questions> questionsIn(List<Step> steps) {
        return steps.stream().flatMap(step -> step.asQuestions().stream());
    }

    record Instructions(
            String text,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer afterStop) implements Step {
        public Instructions(String text) {
            this(text, null);
        }
    }

    record Break(
            double durationS,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer afterStop) implements Step {
        public Break(double durationS) {
            this(durationS, null);
        }
    }

    /**
     * A questionnaire, a ranking, or a text that is read in the browser.
     *
     * @param ranked in a ranking, the condition that each item stands for; else empty
     * @param itemOrder the items' ids as this participant gets them; empty where they come as they are listed
     */
    record Questions(
            Questionnaire questionnaire,
            boolean inBrowser,
            Timing timing,
            Occasion occasion,
            List<Occasion> ranked,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
            List<String> itemOrder,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer afterStop)
            implements Step {
        public Questions {
            ranked = List.copyOf(ranked);
            itemOrder = List.copyOf(itemOrder);
        }

        public Questions(
                Questionnaire questionnaire,
                boolean inBrowser,
                Timing timing,
                Occasion occasion,
                List<Occasion> ranked,
                List<String> itemOrder) {
            this(questionnaire, inBrowser, timing, occasion, ranked, itemOrder, null);
        }

        /** The questionnaire with its items in the order in which they are asked. */
        public Questionnaire asShown() {
            return itemOrder.isEmpty()
                    ? questionnaire
                    : new Questionnaire(
                            questionnaire.id(),
                            questionnaire.title(),
                            questionnaire.instructions(),
                            itemOrder.stream()
                                    .flatMap(id -> questionnaire.item(id).stream())
                                    .toList(),
                            questionnaire.scores());
        }

        /** As if only this part of its questionnaire were asked. The items keep their places. */
        public Questions narrowedTo(Questionnaire part) {
            List<String> kept = itemOrder.stream()
                    .map(id -> part.item(id).isPresent() ? id : "")
                    .toList();
            return new Questions(part, inBrowser, timing, occasion, ranked, kept, afterStop);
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

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Timed timed,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Listed listed)
            implements Step {
        public Trial {
            levels = Collections.unmodifiableSortedMap(new TreeMap<>(levels));
        }

        /** A practice trial that belongs to no study. */
        public static Trial alone(String course, TrialSetup setup) {
            return new Trial(1, 0, "", Map.of(), true, 1, course, setup, null, null);
        }

        public Trial with(TrialSetup other) {
            return new Trial(number, position, condition, levels, practice, repetition, course, other, timed, listed);
        }

        public Trial asPractice() {
            return new Trial(number, position, condition, levels, true, repetition, course, setup, null, listed);
        }

        /** The values of its row in a trial list. */
        public Map<String, String> variables() {
            return listed == null ? Map.of() : listed.variables();
        }

        /** The number of the first trial of its list; its own if it is in none. */
        public int firstOfList() {
            return listed == null ? number : number - listed.place() + 1;
        }

        public Optional<Staircase> staircase() {
            return Optional.ofNullable(listed).map(Listed::staircase);
        }

        /** As it was run: the plan cannot know a staircase's level. Nothing else of {@code run} is taken over. */
        public Trial atLevelOf(TrialSetup run) {
            return staircase()
                    .filter(rule -> !Double.isNaN(rule.levelOf(run)))
                    .map(rule -> with(rule.at(rule.levelOf(run), setup)))
                    .orElse(this);
        }

        /** Whether it is planned only in case the time, or its staircase, is not over by then. */
        public boolean mayBeLeftOut() {
            return continuesTimedLaps() || (listed != null && listed.turn() > 1);
        }

        public boolean ratesSickness() {
            return setup.settings().number(SicknessRating.EVERY_S) > 0;
        }

        /** Whether a sickness stop in it ends the session's travel, and does not wait for the experimenter. */
        public boolean skipsTravelAfterStop() {
            return "skip-travel".equals(setup.settings().values().get(SicknessRating.ON_STOP));
        }

        /** Whether this is a lap by time other than the first, which may never be run. */
        public boolean continuesTimedLaps() {
            return timed != null && timed.lap() > 1;
        }
    }
}
