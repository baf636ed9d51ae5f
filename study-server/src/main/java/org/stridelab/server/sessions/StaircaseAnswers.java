package org.stridelab.server.sessions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Answered;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.server.queries.Sql;

/** Reads from a session's stored events the answers that its staircases follow from. */
@Component
public record StaircaseAnswers(Sql sql) {

    private record Row(int step, int number, String opening, String events) {}

    /** By step. */
    public Map<Integer, Boolean> of(SessionPlan plan) {
        List<Answered> all = new ArrayList<>();
        Step.trialsIn(plan.steps())
                .flatMap(trial -> trial.staircase().stream())
                .map(Staircase::event)
                .distinct()
                .forEach(type -> withEvent(plan, type).stream()
                        .collect(Collectors.groupingBy(row -> List.of(row.step(), row.number())))
                        .values()
                        .forEach(rows -> StoredAttempt.trialAt(
                                        plan.steps(), rows.get(0).step())
                                .flatMap(Step.Trial::staircase)
                                .filter(rule -> rule.event().equals(type))
                                .flatMap(rule -> answerIn(rows, rule))
                                .ifPresent(all::add)));
        Map<Integer, Boolean> answers = new HashMap<>();
        Answered.heeded(all).forEach((step, answer) -> answers.put(step, answer.isOne()));
        return answers;
    }

    /** One row for each chunk that may have such an event, or the start of a phase. */
    private List<Row> withEvent(SessionPlan plan, String type) {
        return sql.list(
                Row.class,
                """
                select a.step, a.number, a.opening, e.events from attempt a join chunk_events e on e.attempt_id = a.id
                where a.session_id = ? and a.status = ? and not a.late and (e.events like ? or e.events like ?)
                order by a.step, a.number, e.number
                """,
                plan.session(),
                Outcome.COMPLETE.label(),
                "%\"" + type + "\"%",
                "%\"" + EventTypes.PHASE_START + "\"%");
    }

    private static Optional<Answered> answerIn(List<Row> ofAttempt, Staircase rule) {
        Row row = ofAttempt.get(0);
        return rule.answerIn(ofAttempt.stream()
                        .flatMap(chunk -> Stream.of(Messages.read(chunk.events(), TrialEvent[].class)))
                        .toList())
                .map(isOne -> new Answered(
                        row.step(),
                        row.number(),
                        Messages.read(row.opening(), TrialOpening.class).startByServersClock(),
                        isOne));
    }
}
