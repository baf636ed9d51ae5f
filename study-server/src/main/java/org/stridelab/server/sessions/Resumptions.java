package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.wire.Resumption;
import org.stridelab.server.queries.Sql;

/** Gathers what a station must know of a session's past. */
@Component
record Resumptions(SessionRepository repository, StaircaseAnswers staircases, Sql sql, Clock clock) {
    record Attempt(int step, String status, boolean late, int frames) {
        boolean finishesStep() {
            return !late
                    && Labelled.find(Outcome.values(), status)
                            .filter(Outcome::finishesStep)
                            .isPresent();
        }
    }

    Map<String, String> answersAt(UUID session, int step) {
        Map<String, String> answers = sql.map(String.class, row -> row.getString("answer"), """
                select item, answer from response where session_id = ? and step = ? and not late order by number
                """, session, step);
        // An answer that was taken back in the browser must be asked for again.
        answers.values().removeIf(String::isEmpty);
        return answers;
    }

    Resumption of(StudySession session, SessionPlan plan) {
        Map<String, String> answers = answersAt(session.id(), session.nextStep());
        List<Attempt> attempts = sql.list(Attempt.class, """
                select step, status, late, frames from attempt where session_id = ? order by step, number
                """, session.id());
        Map<Integer, Double> lapsS = new HashMap<>();
        attempts.stream()
                .filter(Attempt::finishesStep)
                .forEach(lap -> lapsS.put(lap.step(), Ticks.seconds(lap.frames())));
        double exposureS = Ticks.seconds(
                (double) attempts.stream().mapToLong(Attempt::frames).sum());
        double ratedAtS =
                sql.list(String.class, "select rating from sickness_rating where session_id = ?", session.id()).stream()
                        .map(rating -> Messages.read(rating, SicknessRating.class))
                        .filter(rating -> rating.scale() == null)
                        .mapToDouble(SicknessRating::exposureS)
                        .max()
                        .orElse(0);
        StepOverrides standing = repository.overrides(session.id());
        return new Resumption(
                standing.repeats(),
                standing.skipped(),
                answers,
                lapsS,
                exposureS,
                ratedAtS,
                staircases.of(plan),
                restedS(session, plan));
    }

    /** The participant rests while the station is away too. A break begins anew after a trial that was repeated in it. */
    private @Nullable Double restedS(StudySession session, SessionPlan plan) {
        int step = session.nextStep();
        if (step >= plan.steps().size()
                || !plan.steps().get(step).visit(text -> false, pause -> true, asked -> false, trial -> false)) {
            return null;
        }
        List<StepEvent> events =
                sql.list(String.class, "select event from step_event where session_id = ?", session.id()).stream()
                        .map(event -> Messages.read(event, StepEvent.class))
                        .toList();
        Instant repeated = times(events, event -> event.kind() == StepEvent.Kind.REPEATED)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        return times(events, event -> event.step() == step)
                .filter(began -> !began.isBefore(repeated))
                .min(Comparator.naturalOrder())
                .map(began ->
                        Math.max(0, Duration.between(began, clock.instant()).toMillis() / 1000.0))
                .orElse(null);
    }

    private static Stream<Instant> times(List<StepEvent> events, Predicate<StepEvent> wanted) {
        return events.stream().filter(wanted).map(event -> event.byServersClock(event.at()));
    }
}
