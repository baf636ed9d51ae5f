package org.stridelab.analysis.cohort;

import java.util.List;
import org.stridelab.analysis.export.Selection;

/** The complete laps of those who stayed that the experimenter set aside, or let count against the rule. */
public final class ManualChoices {
    private ManualChoices() {}

    /** For the end of a result's sentence, so that it is copied with it. Empty if there were none. */
    public static String caveat(Sample sample) {
        List<Lap> laps = sample.people().stream()
                .filter(person -> !person.hasLeft())
                .flatMap(person -> person.laps().stream())
                .toList();
        List<Lap> aside = laps.stream()
                .filter(lap -> lap.attempt().selection().isSetAsideByHand())
                .toList();
        List<Lap> admitted = laps.stream()
                .filter(lap -> lap.attempt().selection() == Selection.ADMITTED)
                .toList();
        return (aside.isEmpty()
                        ? ""
                        : " The experimenter had set aside " + Words.count(aside.size(), "complete lap")
                                + sample.byCondition(
                                        aside.stream().map(Lap::trial).toList()) + ".")
                + (admitted.isEmpty()
                        ? ""
                        : " The experimenter chose to count " + Words.count(admitted.size(), "lap")
                                + sample.byCondition(
                                        admitted.stream().map(Lap::trial).toList())
                                + " received after the session had moved to another station.");
    }
}
