package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.session.Step;

/** A measured trial that the experimenter skipped before it was begun. */
public record SkippedTrial(CohortData.Session session, Step.Trial trial) {
    public static List<SkippedTrial> of(CohortData data) {
        Map<List<Object>, SkippedTrial> skipped = new LinkedHashMap<>();
        for (CohortData.Note note : data.notes()) {
            note.skippedTrial()
                    .filter(trial -> !trial.practice())
                    .ifPresent(trial -> skipped.put(
                            List.of(note.session(), trial.number()), new SkippedTrial(note.session(), trial)));
        }
        data.attempts()
                .forEach(attempt -> skipped.remove(
                        List.of(attempt.session(), attempt.trial().number())));
        return List.copyOf(skipped.values());
    }
}
