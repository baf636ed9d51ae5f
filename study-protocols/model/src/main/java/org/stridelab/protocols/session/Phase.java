package org.stridelab.protocols.session;

import java.util.List;
import java.util.Map;
import org.stridelab.protocols.settings.Settings;

/**
 * One task of a trial.
 *
 * @param text what the participant reads as it begins; it may be empty
 * @param settings what holds in place of the trial's
 * @param lists the entries of each list that the task's descriptor declares
 */
public record Phase(String task, String text, Settings settings, Map<String, List<Settings>> lists) {
    public List<Settings> list(String name) {
        return lists.getOrDefault(name, List.of());
    }

    /** For what is published. */
    public static List<Phase> withoutTexts(List<Phase> phases) {
        return phases.stream()
                .map(phase -> new Phase(phase.task, "", phase.settings, phase.lists))
                .toList();
    }
}
