package org.stridelab.server.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.results.RecentActivity;

/**
 * A step of a session as its page lists it.
 *
 * @param status done, now, next, to-repeat, deferred, skipped (ahead), left-out (skipped and passed), or empty for one that is ahead
 * @param form null unless it has questions, and was reached
 */
public record StepLine(
        int index, Step step, String status, List<RecentActivity.TrialLine> attempts, FormStore.@Nullable Entry form) {
    public String title() {
        return titleOf(step);
    }

    public String condition() {
        return step.visit(
                instructions -> "", pause -> "", asked -> asked.occasion().condition(), Step.Trial::condition);
    }

    public boolean isTrial() {
        return step.asTrial().isPresent();
    }

    public boolean isPractice() {
        return step.asTrial().filter(Step.Trial::practice).isPresent();
    }

    public boolean canRepeat() {
        return isTrial()
                && !status.equals("to-repeat")
                && (!attempts.isEmpty()
                        || (status.equals("left-out")
                                && step.asTrial().flatMap(Step.Trial::staircase).isEmpty()));
    }

    public boolean canSkip() {
        return status.matches("now|next|to-repeat|");
    }

    /** How far the answers have come, and the scores that they give. */
    public String answers() {
        if (form == null || form.form().questions().questionnaire().items().isEmpty()) {
            return "";
        }
        Questionnaire questionnaire = form.form().questions().questionnaire();
        Map<String, String> given = new HashMap<>();
        form.form().answers().forEach((item, answer) -> given.put(item, answer.text()));
        given.values().removeIf(String::isEmpty);
        StringBuilder text =
                new StringBuilder(given.size() + " of " + questionnaire.items().size() + " answered");
        if (form.form().questions().inBrowser()
                && form.form().answers().values().stream()
                        .anyMatch(answer -> !answer.inputSource().equals("browser"))) {
            text.append(", some at the station");
        }
        questionnaire
                .score(given)
                .forEach((name, score) -> score.ifPresent(
                        value -> text.append(" · ").append(name).append(' ').append(Decimals.format(value, 1))));
        return text.toString();
    }

    static String titleOf(Step step) {
        return step.visit(
                instructions -> "Instructions",
                pause -> "Break of " + Decimals.format(pause.durationS()) + " s",
                StepLine::questionsTitle,
                StepLine::trialTitle);
    }

    private static String trialTitle(Step.Trial trial) {
        Step.Timed timed = trial.timed();
        String tasks = Stream.concat(trial.setup().phases().stream(), trial.setup().sideTasks().stream())
                .map(Phase::task)
                .distinct()
                .collect(Collectors.joining(", "));
        return "Trial " + trial.number() + (trial.practice() ? ", practice" : "")
                + (tasks.isEmpty() ? "" : ": " + tasks)
                + trial.staircase().map(rule -> ", staircase " + rule.name()).orElse("")
                + trial.variables().entrySet().stream()
                        .map(variable -> ", " + variable.getKey() + " = " + variable.getValue())
                        .collect(Collectors.joining())
                + (timed == null ? "" : " (number " + timed.lap() + " within " + Decimals.format(timed.forS()) + " s)");
    }

    private static String questionsTitle(Step.Questions questions) {
        Questionnaire questionnaire = questions.questionnaire();
        boolean named = questionnaire.items().isEmpty() || !questions.ranked().isEmpty();
        return (named ? StringUtils.capitalize(questionnaire.id()) : "Questionnaire " + questionnaire.id())
                + (questions.inBrowser() ? ", in the browser" : "");
    }
}
