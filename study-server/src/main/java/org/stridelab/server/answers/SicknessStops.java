package org.stridelab.server.answers;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Interventions;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.sessions.SessionNotes;
import org.stridelab.server.sessions.Sessions;

/**
 * What follows when sickness has stopped somebody. The study may skip the session's travel. If it would wait for the
 * experimenter, a visitor's travel ends for good, since nobody is there to look after them.
 */
@Component
public record SicknessStops(
        Ratings ratings, FormStore forms, Sessions sessions, SessionNotes notes, Interventions interventions, Sql sql) {
    /**
     * A stop at a step.
     *
     * @param position that of the condition that they had reached; 0 before the first
     */
    private record Stop(int position, boolean skipsTravel) {}

    public boolean hasStopped(UUID session) {
        return stopIn(session).isPresent();
    }

    /** Whether a visitor has no further session because of a stop in this one. */
    public boolean endsVisits(UUID session) {
        return stopIn(session).filter(stop -> !stop.skipsTravel()).isPresent();
    }

    /** It acts once, so the experimenter can still have a trial repeated afterwards. */
    @EventListener
    void follow(Sessions.Stopped stopped) {
        ratings.of(stopped.session()).stream()
                .filter(rating -> rating.stops() && rating.attempt().equals(stopped.attempt()))
                .map(rating -> stopAt(stopped.session(), rating.step()))
                .filter(Stop::skipsTravel)
                .findFirst()
                .ifPresent(stop -> leaveOut(stopped.session(), stop));
    }

    @EventListener
    void follow(Sessions.Advanced advanced) {
        if (isRunningAtHome(advanced.session())) {
            endTravel(advanced.session());
        }
    }

    /** At home, the rating in an FMS form keeps somebody from the trials after it, as one in a trial would. */
    void hearForm(LockedSession session, int step, Instant at) {
        List<Step> steps = session.plan().steps();
        Step.Questions form = steps.get(step).asQuestions().orElseThrow();
        Step.Trial next =
                Step.trialsIn(steps.subList(step, steps.size())).findFirst().orElse(null);
        if (next == null
                || !form.questionnaire().id().equals(Instruments.FMS)
                || !isRunningAtHome(session.id())
                || hasStopped(session.id())) {
            return;
        }
        double stopAt = Catalogue.builtIn().complete(next.setup().settings()).number(SicknessRating.STOP_AT);
        forms.answers(session.id(), step).values().stream()
                .filter(answer -> !answer.isEmpty() && Double.parseDouble(answer) >= stopAt)
                .findFirst()
                .ifPresent(rating -> {
                    notes.alert(
                            session.id(),
                            step,
                            "Rated their sickness " + rating + " of " + SicknessRating.HIGHEST
                                    + " in a questionnaire at home, which ended their travel.",
                            at);
                    Stop stop = stopAt(session.id(), step);
                    // The form itself is about to be finished, and not skipped.
                    skipAllBut(session.id(), stop, kept(stop).or(form::equals));
                });
    }

    /** For a visitor, whose stop may have reached the server without the end of its trial. */
    public void endTravel(UUID session) {
        stopIn(session).ifPresent(stop -> leaveOut(session, stop));
    }

    private void leaveOut(UUID session, Stop stop) {
        skipAllBut(session, stop, kept(stop));
    }

    private void skipAllBut(UUID session, Stop stop, Predicate<Step> kept) {
        interventions.skipAllBut(
                session,
                kept,
                stop.skipsTravel()
                        ? "After a stop for sickness, the study skips the rest of this session's travel."
                        : "A sickness rating stopped them at home, so no more travel follows.");
    }

    /** Unless the study says what is left, that is the forms that need no headset and ask about nothing that they have not met. */
    private static Predicate<Step> kept(Stop stop) {
        return step -> stop.skipsTravel()
                ? step.followsStopAt(stop.position())
                : step.asQuestions()
                        .filter(form -> form.inBrowser()
                                && form.ranked().isEmpty()
                                && form.occasion().position() <= stop.position())
                        .isPresent();
    }

    private boolean isRunningAtHome(UUID session) {
        return sql.exists(
                "select 1 from study_session s join visitor v on v.participant_id = s.participant_id where s.id = ? and s.finished_at is null",
                session);
    }

    /** At a form, the trial before it says how far they came, and the one after it what follows. */
    private Stop stopAt(UUID session, int step) {
        List<Step> steps = sessions.plan(session).steps();
        return new Stop(
                Step.trialsIn(steps.subList(0, step + 1))
                        .reduce((earlier, later) -> later)
                        .map(Step.Trial::position)
                        .orElse(0),
                Step.trialsIn(steps.subList(step, steps.size()))
                        .findFirst()
                        .filter(Step.Trial::skipsTravelAfterStop)
                        .isPresent());
    }

    /** Every stop raises an alert. */
    private Optional<Stop> stopIn(UUID session) {
        return sql.find(
                        Integer.class,
                        "select step from session_note where session_id = ? and kind = ? order by number limit 1",
                        session,
                        SessionNotes.Kind.SICKNESS.name())
                .map(step -> stopAt(session, step));
    }
}
