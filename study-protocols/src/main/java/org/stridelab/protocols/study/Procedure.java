package org.stridelab.protocols.study;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Settings;

/** What a participant does before, in, between and after the conditions. */
record Procedure(List<Part> before, List<Part> eachCondition, List<Part> betweenConditions, List<Part> after) {
    sealed interface Part {}

    /** A step that is the same for everybody. */
    record Fixed(Step step) implements Part {}

    /** One or more trials in a row; without a course of their own they run on the study's. */
    record Trials(int repeat, boolean practice, @Nullable Course course, Settings settings) implements Part {}

    static final Procedure ONE_LAP_EACH =
            new Procedure(List.of(), List.of(new Trials(1, false, null, Settings.NONE)), List.of(), List.of());

    long stepCount(int conditions) {
        return count(before)
                + conditions * count(eachCondition)
                + (conditions - 1) * count(betweenConditions)
                + count(after);
    }

    Stream<Trials> trials() {
        return Stream.of(before, eachCondition, betweenConditions, after)
                .flatMap(List::stream)
                .filter(Trials.class::isInstance)
                .map(Trials.class::cast);
    }

    private static long count(List<Part> parts) {
        return parts.stream()
                .mapToLong(part -> part instanceof Trials trials ? trials.repeat() : 1)
                .sum();
    }
}
