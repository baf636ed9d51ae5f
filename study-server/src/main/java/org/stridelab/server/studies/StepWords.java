package org.stridelab.server.studies;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.ListWords;
import org.stridelab.protocols.study.Study;

/** A participant's steps, each in a line. */
record StepWords(Study study) {
    /** Several built-in questionnaires have one title, so the id goes with it. */
    static String nameOf(Questionnaire questionnaire) {
        return questionnaire.title() + " (" + questionnaire.id() + ")";
    }

    /** Trials that run for a time take one line together, and so do those of a list. */
    List<String> of(List<Step> steps) {
        Map<Integer, ListWords> lists = ListWords.in(steps);
        return steps.stream()
                .filter(step -> step.asTrial()
                        .filter(trial -> trial.continuesTimedLaps() || trial.firstOfList() < trial.number())
                        .isEmpty())
                .map(step -> step.visit(
                        instructions -> "Instructions: “" + instructions.text() + "”",
                        pause -> "Break of " + Decimals.format(pause.durationS()) + " s",
                        asked -> describe(asked.questionnaire())
                                + (asked.inBrowser() ? ", in a browser" : ", in the headset")
                                + (asked.itemOrder().isEmpty() ? "" : ", with its items shuffled"),
                        trial -> describe(trial, lists.get(trial.number()))))
                .toList();
    }

    private String describe(Step.Trial first, @Nullable ListWords list) {
        Step.Trial trial = list == null ? first : list.common();
        Step.Timed timed = trial.timed();
        return (trial.practice() ? "Practice" : timed == null && list == null ? "Measured trial" : "Measured trials")
                + (list == null
                        ? ""
                        : " (" + list.count() + list.design(key -> key) + ")"
                                + (list.hasOneWorld() ? "" : ", such as one"))
                + (timed == null
                        ? ""
                        : " for " + Decimals.format(timed.forS()) + " s (at most " + timed.laps() + " trials)")
                + (study.worlds().get(trial.setup().courseSha256()) instanceof Course
                        ? " on the course “"
                        : " in the world “")
                + trial.course() + "”"
                + (trial.position() == 0 ? "" : ", in the condition at position " + trial.position())
                + (trial.position() > 0 && study.stepsVary() ? " (" + trial.condition() + ")" : "")
                + ownSettings(trial) + describe(": ", ", then ", trial.setup().phases())
                + describe("; beside that, ", " and ", trial.setup().sideTasks());
    }

    private String describe(String start, String joint, List<Phase> phases) {
        return phases.isEmpty()
                ? ""
                : phases.stream().map(this::describe).collect(Collectors.joining(joint, start, ""));
    }

    private String describe(Phase phase) {
        List<String> details = new ArrayList<>(study.catalogue().descriptor(phase.task()).orElseThrow().lists().stream()
                .map(list -> list.counted(phase.list(list.name()).size()))
                .toList());
        phase.settings()
                .values()
                .keySet()
                .forEach(key -> details.add(key + " = " + phase.settings().text(key)));
        if (!phase.text().isEmpty()) {
            details.add("“" + phase.text() + "”");
        }
        return phase.task() + (details.isEmpty() ? "" : " (" + String.join(", ", details) + ")");
    }

    private static String describe(Questionnaire asked) {
        return switch (asked.id()) {
            case Instruments.RANKING -> "Ranking of the conditions";
            case Instruments.DEBRIEF -> "Debrief: “" + asked.instructions() + "”";
            case Instruments.INSTRUCTIONS -> "Instructions: “" + asked.instructions() + "”";
            default -> "Questionnaire: " + nameOf(asked);
        };
    }

    private String ownSettings(Step.Trial trial) {
        Settings inherited = study.design().factors().stream()
                .flatMap(factor -> factor.levels().stream()
                        .filter(level -> level.name().equals(trial.levels().get(factor.name()))))
                .map(Factor.Level::settings)
                .reduce(study.settings(), Settings::with);
        Settings own = trial.setup().settings();
        return own.values().keySet().stream()
                .filter(key -> !own.text(key).equals(inherited.text(key)))
                .map(key -> ", " + key + " = " + own.text(key))
                .collect(Collectors.joining());
    }
}
