package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;

/** Unrolls a procedure into one participant's steps. */
final class SessionSteps {
    private final Study study;
    private final String participant;
    private final List<Step> steps = new ArrayList<>();
    private final Map<List<?>, Integer> repetitions = new HashMap<>();
    private int trialCount;

    SessionSteps(Study study, String participant) {
        this.study = study;
        this.participant = participant;
    }

    List<Step> expand(Procedure procedure, Assignment assignment) {
        Condition group = study.design().groups().get(assignment.group());
        List<Condition> conditions = study.conditionsFor(assignment);
        add(procedure.before(), 0, group);
        for (int position = 1; position <= conditions.size(); position++) {
            if (position > 1) {
                add(procedure.betweenConditions(), 0, group);
            }
            add(procedure.eachCondition(), position, conditions.get(position - 1));
        }
        add(procedure.after(), 0, group);
        return List.copyOf(steps);
    }

    private void add(List<Procedure.Part> parts, int position, Condition condition) {
        for (Procedure.Part part : parts) {
            if (part instanceof Procedure.Fixed fixed) {
                steps.add(fixed.step());
            } else if (part instanceof Procedure.Trials trials) {
                for (int i = 0; i < trials.repeat(); i++) {
                    steps.add(trial(trials, position, condition));
                }
            }
        }
    }

    private Step.Trial trial(Procedure.Trials trials, int position, Condition condition) {
        Course course = Objects.requireNonNullElse(trials.course(), study.course());
        int repetition = repetitions.merge(List.of(position, trials.practice()), 1, Integer::sum);
        // The seed shuffles the dockings, so it must not depend on the condition.
        long seed = Seeds.derive(study.seed(), "trial", participant, position, trials.practice(), repetition);
        return new Step.Trial(
                ++trialCount,
                position,
                position == 0 ? "" : condition.name(),
                condition.levels(),
                trials.practice(),
                repetition,
                course.name(),
                new TrialSetup(
                        study.settings().with(condition.settings()).with(trials.settings()), course.sha256(), seed));
    }
}
