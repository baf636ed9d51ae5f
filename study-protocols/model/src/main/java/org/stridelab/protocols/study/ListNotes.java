package org.stridelab.protocols.study;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;

/** What varies from trial to trial, or is asked about, and yet changes nothing for a participant. */
final class ListNotes {
    private static final String MEND = " Choose or turn on what it belongs to.";

    private ListNotes() {}

    static Set<String> on(Study study) {
        Set<String> notes = new LinkedHashSet<>();
        study.procedure()
                .trialLists()
                .flatMap(list -> list.unused().stream())
                .forEach(name -> notes.add("Nothing in its step uses the variable " + name
                        + ", so it only labels the trials. Write {" + name + "} where its value belongs."));
        Catalogue catalogue = study.catalogue();
        List<Step.Trial> trials = study.trials().toList();
        for (int first = 0; first < trials.size(); ) {
            Step.Trial trial = trials.get(first);
            List<Step.Trial> alike = trials.subList(
                    first, first + (trial.listed() == null ? 1 : trial.listed().trials()));
            first += alike.size();
            ListWords.in(List.copyOf(alike)).values().stream()
                    .flatMap(list -> list.variedAnywhere().stream())
                    .filter(key -> isIdle(catalogue, key, alike))
                    .forEach(key -> notes.add("A trial list or a staircase varies " + key
                            + ", which has no effect in its trials." + MEND));
            alike.stream()
                    .flatMap(one -> stimuli(catalogue, one))
                    .distinct()
                    .filter(key -> isIdle(catalogue, key, alike))
                    .forEach(key -> notes.add(
                            "A question's stimulus is " + key + ", which has no effect in its trials." + MEND));
        }
        return notes;
    }

    private static Stream<String> stimuli(Catalogue catalogue, Step.Trial trial) {
        return trial.setup()
                .allPhases(catalogue)
                .flatMap(phase -> catalogue.descriptor(phase.task()).stream()
                        .filter(task -> !task.about().isEmpty())
                        .map(task -> task.stimulusAmong(trial.setup().settings().with(phase.settings()))));
    }

    private static boolean isIdle(Catalogue catalogue, String key, List<Step.Trial> trials) {
        return !Setting.isPlanted(key)
                && catalogue.find(key).isPresent()
                && trials.stream().noneMatch(trial -> {
                    List<Phase> phases = trial.setup().allPhases(catalogue).toList();
                    Settings whole = catalogue.withoutOtherTasks(
                            catalogue.allDefaults().with(trial.setup().settings()),
                            phases.stream().map(Phase::task).toList());
                    return phases.stream().anyMatch(phase -> catalogue.applies(key, whole.with(phase.settings())));
                });
    }
}
