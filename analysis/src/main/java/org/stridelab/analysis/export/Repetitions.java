package org.stridelab.analysis.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.session.Step;

/** Counts the laps of a condition that were begun. The plan's own count includes those that were skipped or not needed. */
final class Repetitions {
    private final Map<List<Object>, Map<List<Integer>, Integer>> begun = new HashMap<>();

    /** Attempts must come in the order of their sessions and steps. */
    int of(CohortData.Attempt attempt) {
        Step.Trial trial = attempt.trial();
        Map<List<Integer>, Integer> laps = begun.computeIfAbsent(
                List.of(attempt.participant(), trial.position(), trial.practice()), unused -> new HashMap<>());
        int next = laps.size() + 1;
        return laps.computeIfAbsent(
                List.of(attempt.session().number(), attempt.opening().step()), unused -> next);
    }
}
