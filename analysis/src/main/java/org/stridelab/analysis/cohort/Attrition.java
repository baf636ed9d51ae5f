package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.study.Condition;

/**
 * What one condition cost. The three kinds of ending and {@code setAside} count attempts; the rest count participants.
 *
 * @param sicknessStops also those in the condition's practice
 * @param otherEndings stopped for another reason, or interrupted
 * @param setAside complete, but dropped, passed over or run again by the experimenter
 * @param left those who left the study in this condition, or before the next one began
 * @param replaced those of them whose order went to somebody else
 */
public record Attrition(
        Map<String, String> levels,
        long began,
        long timeOuts,
        long sicknessStops,
        long otherEndings,
        long setAside,
        long left,
        long replaced) {
    /** One for each of the design's conditions. */
    public static List<Attrition> of(Sample sample) {
        Map<Map<String, String>, List<Lap>> laps =
                sample.laps().filter(lap -> lap.trial().position() > 0).collect(Collectors.groupingBy(Lap::levels));
        List<Attrition> all = new ArrayList<>();
        for (Condition condition : sample.study().design().conditions()) {
            List<Lap> own = laps.getOrDefault(condition.levels(), List.of());
            List<Person> left = sample.people().stream()
                    .filter(person -> sample.leftIn(person).equals(Optional.of(condition.levels())))
                    .toList();
            all.add(new Attrition(
                    condition.levels(),
                    own.stream().map(Lap::participant).distinct().count(),
                    count(own, lap -> lap.isMeasured() && lap.endedAs(Outcome.TIMED_OUT)),
                    count(own, Lap::sicknessStop),
                    count(own, Attrition::endedOtherwise),
                    count(own, lap -> lap.attempt().selection().isSetAsideByHand()),
                    left.size(),
                    count(left, sample::wasReplaced)));
        }
        return all;
    }

    public boolean isNone() {
        return timeOuts + sicknessStops + otherEndings + setAside + left == 0;
    }

    private static boolean endedOtherwise(Lap lap) {
        return lap.isMeasured()
                && !lap.sicknessStop()
                && (lap.endedAs(Outcome.STOPPED) || lap.endedAs(Outcome.INTERRUPTED));
    }

    private static <T> long count(List<T> things, Predicate<T> wanted) {
        return things.stream().filter(wanted).count();
    }
}
