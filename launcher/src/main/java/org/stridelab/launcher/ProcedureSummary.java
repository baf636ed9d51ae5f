package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.SessionLength;
import org.stridelab.protocols.study.SessionSplit;
import org.stridelab.protocols.study.Study;

/** What {@code check} says of a study's procedure. */
final class ProcedureSummary {
    private ProcedureSummary() {}

    static List<String> of(Study study) {
        List<Step> steps = study.stepsFor("", new Assignment(0, 0));
        List<Step.Trial> trials = Step.trialsIn(steps).toList();
        List<String> lines = new ArrayList<>(List.of(
                "trials      " + (trials.stream().anyMatch(trial -> trial.timed() != null) ? "at most " : "")
                        + trials.size() + (study.sessions().count() == 1 ? " in a session" : " in all"),
                "sessions    " + sessions(study),
                "consent     "
                        + study.consent()
                                .map(consent -> "version " + consent.version())
                                .orElse("none is taken"),
                "questions   " + questions(study, steps)));
        PrivateItems hidden = PrivateItems.of(List.of(study));
        if (hidden.any()) {
            lines.add(study.ownQuestionnaires().stream()
                    .flatMap(own -> own.items().stream()
                            .filter(item -> hidden.has(own.id(), item))
                            .map(item -> item.id() + " of " + own.id()))
                    .collect(Collectors.joining(", ", "private     ", "")));
        }
        return lines;
    }

    private static String sessions(Study study) {
        SessionSplit split = study.sessions();
        return split.count() + ", of about " + SessionLength.inWords(SessionLength.of(study))
                + split.gapInWords().map(gap -> ", " + gap).orElse("");
    }

    private static String questions(Study study, List<Step> steps) {
        Map<String, Set<String>> timings = new LinkedHashMap<>();
        Step.questionsIn(steps)
                .filter(asked -> !asked.questionnaire().items().isEmpty())
                .forEach(asked -> timings.computeIfAbsent(asked.questionnaire().id(), unused -> new LinkedHashSet<>())
                        .add(asked.timing().label()));
        if (study.trials().anyMatch(Step.Trial::ratesSickness)) {
            timings.computeIfAbsent(Instruments.FMS, unused -> new LinkedHashSet<>())
                    .add(Timing.DURING.label());
        }
        return timings.isEmpty()
                ? "none"
                : timings.entrySet().stream()
                        .map(entry -> entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")")
                        .collect(Collectors.joining(", "));
    }
}
