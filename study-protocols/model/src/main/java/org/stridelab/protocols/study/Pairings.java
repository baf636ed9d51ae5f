package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Handling;
import org.stridelab.protocols.settings.Settings;

/** Finds the steps whose technique and tasks cannot work together. It reads only descriptors, so a server checks plug-ins too. */
final class Pairings {
    private record Noted(JsonField at, Procedure.Trials trials, TrialReader.Form form) {}

    private final Catalogue catalogue;
    private final List<Noted> steps = new ArrayList<>();

    Pairings(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    void note(Values step, Procedure.Trials trials, TrialReader.Form form) {
        if (Stream.concat(trials.phases().stream(), trials.sideTasks().stream())
                .anyMatch(phase -> !taskOf(phase).handling().uses().isEmpty())) {
            steps.add(new Noted(
                    step.at(trials.sideTasks().isEmpty() ? StepFormat.PHASES : StepFormat.SIDE_TASKS), trials, form));
        }
    }

    /** Rejects each step for what clashes in any condition in which it runs. */
    void check(Design design, Settings ofStudy) {
        Set<List<?>> tried = new HashSet<>();
        for (Noted step : steps) {
            List<Phase> tasks = step.trials()
                    .setup(Settings.NONE, 0)
                    .allPhases(catalogue)
                    .map(phase -> new Phase(phase.task(), "", phase.settings(), Map.of()))
                    .distinct()
                    .toList();
            for (Condition condition : step.form().inCondition() ? design.conditions() : design.surroundings()) {
                Settings own = condition.settings().with(step.trials().settings());
                if (step.form().only().admits(condition.levels()) && tried.add(List.of(step.at(), own, tasks))) {
                    clashes(ofStudy.with(own), tasks).stream()
                            .filter(clash -> tried.add(List.of(step.at(), clash)))
                            .forEach(step.at()::reject);
                }
            }
        }
    }

    private List<String> clashes(Settings resolved, List<Phase> tasks) {
        List<Handling.User> users = new ArrayList<>();
        users.add(new Handling.User(catalogue.technique(resolved.choice(Catalogue.TECHNIQUE)), resolved));
        tasks.forEach(phase -> users.add(new Handling.User(taskOf(phase), resolved.with(phase.settings()))));
        return Handling.clashes(users);
    }

    private Descriptor taskOf(Phase phase) {
        return catalogue.tasks().stream()
                .filter(task -> task.name().equals(phase.task()))
                .findFirst()
                .orElseThrow();
    }
}
