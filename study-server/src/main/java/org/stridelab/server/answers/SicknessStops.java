package org.stridelab.server.answers;

import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Interventions;
import org.stridelab.server.sessions.Sessions;

/**
 * What follows when a sickness rating has stopped a trial. The study may skip the session's travel. If it would wait for the
 * experimenter, a visitor's travel ends for good, since nobody is there to look after them.
 */
@Component
public record SicknessStops(Ratings ratings, Sessions sessions, Interventions interventions, Sql sql) {
    public boolean hasStopped(UUID session) {
        return stopIn(session).isPresent();
    }

    /** Whether a visitor has no further session because of a stop in this one. */
    public boolean endsVisits(UUID session) {
        return stopIn(session)
                .filter(stop -> !trialOf(session, stop).skipsTravelAfterStop())
                .isPresent();
    }

    /** It acts once, so the experimenter can still have a trial repeated afterwards. */
    @EventListener
    void follow(Sessions.Stopped stopped) {
        ratings.of(stopped.session()).stream()
                .filter(rating -> rating.stops() && rating.attempt().equals(stopped.attempt()))
                .map(stop -> trialOf(stopped.session(), stop))
                .filter(Step.Trial::skipsTravelAfterStop)
                .findFirst()
                .ifPresent(trial -> skipTravel(stopped.session(), trial));
    }

    @EventListener
    void follow(Sessions.Advanced advanced) {
        String ofVisitor =
                "select 1 from study_session s join visitor v on v.participant_id = s.participant_id where s.id = ? and s.finished_at is null";
        if (sql.exists(ofVisitor, advanced.session())) {
            endTravel(advanced.session());
        }
    }

    /** For a visitor. Unless the study says what is left, that is the forms that need no headset and ask about nothing that they have not met. */
    public void endTravel(UUID session) {
        stopIn(session).map(stop -> trialOf(session, stop)).ifPresent(trial -> {
            if (trial.skipsTravelAfterStop()) {
                skipTravel(session, trial);
                return;
            }
            interventions.skipAllBut(
                    session,
                    step -> step.asQuestions()
                            .filter(form -> form.inBrowser()
                                    && form.ranked().isEmpty()
                                    && form.occasion().position() <= trial.position())
                            .isPresent(),
                    "A sickness rating stopped a trial at home, so no more travel follows.");
        });
    }

    private void skipTravel(UUID session, Step.Trial stopped) {
        interventions.skipAllBut(
                session,
                step -> step.followsStopIn(stopped),
                "A sickness rating stopped a trial, so the study skips the rest of this session's travel.");
    }

    private Step.Trial trialOf(UUID session, SicknessRating rating) {
        return sessions.plan(session).steps().get(rating.step()).asTrial().orElseThrow();
    }

    private Optional<SicknessRating> stopIn(UUID session) {
        return ratings.of(session).stream().filter(SicknessRating::stops).findFirst();
    }
}
