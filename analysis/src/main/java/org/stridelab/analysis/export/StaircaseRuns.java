package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.stream.Collectors;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.session.Answered;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Staircase;

/** A cohort's staircases, rebuilt from the stored answers as its stations ran them. */
public final class StaircaseRuns {

    /**
     * An answer that moved a staircase.
     *
     * @param number its place among them, from 1
     * @param level the one at which the trial was run
     * @param after where the staircase stood then
     */
    public record Point(
            CohortData.Attempt attempt,
            int number,
            double level,
            boolean answer,
            boolean reversal,
            Staircase.Track after) {}

    /** One participant's way through one staircase. It has at least one point. */
    public record Run(Staircase staircase, List<Point> points) {

        public String participant() {
            return last().participant();
        }

        public Map<String, String> levels() {
            return last().trial().levels();
        }

        public int position() {
            return last().trial().position();
        }

        public CohortData.Attempt last() {
            return points.get(points.size() - 1).attempt();
        }

        public OptionalDouble threshold() {
            return points.get(points.size() - 1).after().threshold();
        }
    }

    private final Map<List<Object>, Run> runs = new LinkedHashMap<>();
    private final Map<UUID, Point> points = new HashMap<>();

    private StaircaseRuns() {}

    public static StaircaseRuns of(CohortData data) {
        StaircaseRuns all = new StaircaseRuns();
        data.attempts().stream()
                .filter(attempt -> attempt.trial().staircase().isPresent()
                        && attempt.measurable()
                        && attempt.status().equals(Outcome.COMPLETE.label())
                        && attempt.selection() != Selection.LATE
                        && attempt.selection() != Selection.ADMITTED)
                .collect(Collectors.groupingBy(CohortData.Attempt::session, LinkedHashMap::new, Collectors.toList()))
                .forEach((session, attempts) -> all.addSession(data, attempts));
        return all;
    }

    /** Practice too, by participant and in the order in which they began. */
    public List<Run> all() {
        return List.copyOf(runs.values());
    }

    /** Empty for an attempt that moved no staircase. */
    public Optional<Point> pointOf(CohortData.Attempt attempt) {
        return Optional.ofNullable(points.get(attempt.opening().attempt()));
    }

    private void addSession(CohortData data, List<CohortData.Attempt> attempts) {
        Map<Answered, CohortData.Attempt> answers = new HashMap<>();
        for (CohortData.Attempt attempt : attempts) {
            answerIn(data.summary(attempt), attempt.trial().staircase().orElseThrow())
                    .ifPresent(value -> answers.put(
                            new Answered(
                                    attempt.opening().step(),
                                    attempt.number(),
                                    attempt.opening().startByServersClock(),
                                    value != 0),
                            attempt));
        }
        Answered.heeded(List.copyOf(answers.keySet()))
                .values()
                .forEach(answer -> Optional.ofNullable(answers.get(answer)).ifPresent(one -> add(one, answer.isOne())));
    }

    private void add(CohortData.Attempt attempt, boolean answer) {
        Staircase rule = attempt.trial().staircase().orElseThrow();
        List<Point> earlier = runs.computeIfAbsent(
                        List.of(attempt.session(), attempt.trial().firstOfList(), rule.name()),
                        unused -> new Run(rule, new ArrayList<>()))
                .points();
        Staircase.Track before = earlier.isEmpty()
                ? rule.begin()
                : earlier.get(earlier.size() - 1).after();
        if (!before.isOver()) {
            Staircase.Track after = before.after(answer);
            boolean reversal = after.reversedAt().size() > before.reversedAt().size();
            Point point = new Point(
                    attempt, earlier.size() + 1, rule.levelOf(attempt.trial().setup()), answer, reversal, after);
            earlier.add(point);
            points.put(attempt.opening().attempt(), point);
        }
    }

    /** From the measures, which are kept, since the events of thousands of trials would take long to read. */
    private static OptionalDouble answerIn(TrialSummary summary, Staircase rule) {
        return summary.layout().phases().stream()
                .skip(Math.max(0, rule.phase() - 1))
                .limit(rule.phase() == 0 ? Long.MAX_VALUE : 1)
                .flatMapToDouble(phase -> phase.measures().stream()
                        .filter(measure -> measure.reduction().event().equals(rule.event())
                                && measure.reduction().value().equals(rule.value()))
                        .flatMapToDouble(measure -> summary.get(phase.label(), measure.name()).stream()))
                .findFirst();
    }
}
