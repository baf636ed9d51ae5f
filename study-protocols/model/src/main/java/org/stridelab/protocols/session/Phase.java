package org.stridelab.protocols.session;

import java.util.List;
import java.util.Map;
import org.stridelab.protocols.settings.Measurements;
import org.stridelab.protocols.settings.Settings;

/**
 * One task of a trial.
 *
 * @param text what the participant reads as it begins; it may be empty
 * @param settings what holds in place of the trial's
 * @param lists the entries of each list that the task's descriptor declares
 */
public record Phase(String task, String text, Settings settings, Map<String, List<Settings>> lists) {
    public static final String DURATION_S = Measurements.DURATION_S;
    public static final String TIME_LIMIT_S = "trial.timeLimitS";

    public List<Settings> list(String name) {
        return lists.getOrDefault(name, List.of());
    }

    /** Its fixed time, given the trial's settings; 0 if it has none, as in whatever was stored before there was one. */
    public double durationS(Settings ofTrial) {
        Settings holding = settings.has(DURATION_S) ? settings : ofTrial;
        return holding.has(DURATION_S) ? holding.number(DURATION_S) : 0;
    }

    /** For what is published. */
    public static List<Phase> withoutTexts(List<Phase> phases) {
        return phases.stream()
                .map(phase -> new Phase(phase.task, "", phase.settings, phase.lists))
                .toList();
    }
}
