package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.protocols.orders.OrderTable;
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
        List<List<Step.Trial>> plans = study.coveringAssignments().stream()
                .map(assignment -> Step.trialsIn(study.stepsFor("", assignment)).toList())
                .toList();
        IntSummaryStatistics trials = plans.stream().mapToInt(List::size).summaryStatistics();
        List<String> lines = new ArrayList<>(List.of(
                "trials      "
                        + (plans.stream().flatMap(List::stream).anyMatch(Step.Trial::mayBeLeftOut) ? "at most " : "")
                        + range(trials.getMin(), trials.getMax())
                        + (study.sessions().count() == 1 ? " in a session" : " in all"),
                "sessions    " + sessions(study),
                "consent     "
                        + study.consent()
                                .map(consent -> "version " + consent.version())
                                .orElse("none is taken"),
                "questions   " + questions(study)));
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

    /** What follows the name of the order's scheme. */
    static String ofOrders(Study study) {
        OrderTable.Shape shape = study.orders().shape();
        int conditions = study.design().orderedConditions().size();
        return (shape.fewest() < conditions
                        ? ", " + range(shape.fewest(), shape.most()) + " of the " + conditions + " conditions each"
                        : "")
                + (shape.repeats() ? ", in " + range(shape.shortest(), shape.longest()) + " blocks" : "")
                + study.allocation()
                        .balancedWithin()
                        .map(", balanced within "::concat)
                        .orElse("");
    }

    private static String range(int least, int most) {
        return least == most ? Integer.toString(least) : least + " to " + most;
    }

    private static String sessions(Study study) {
        SessionSplit split = study.sessions();
        return split.count() + ", of about " + SessionLength.inWords(SessionLength.of(study))
                + split.gapInWords().map(gap -> ", " + gap).orElse("");
    }

    private static String questions(Study study) {
        Map<String, Set<String>> timings = new LinkedHashMap<>();
        study.questions()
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
