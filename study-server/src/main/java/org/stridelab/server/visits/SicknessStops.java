package org.stridelab.server.visits;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.answers.Ratings;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Interventions;
import org.stridelab.server.sessions.Sessions;

/** Ends a visitor's travel for good once a sickness rating has stopped a trial, since nobody is there to look after them. */
@Component
record SicknessStops(Ratings ratings, Sessions sessions, Interventions interventions, Sql sql) {

    boolean hasStopped(UUID session) {
        return stopIn(session).isPresent();
    }

    @EventListener
    void follow(Sessions.Advanced advanced) {
        String ofVisitor =
                "select 1 from study_session s join visitor v on v.participant_id = s.participant_id where s.id = ? and s.finished_at is null";
        if (sql.exists(ofVisitor, advanced.session())) {
            endTravel(advanced.session());
        }
    }

    /** Leaves only the forms that need no headset, and ask about nothing that they have not met. */
    void endTravel(UUID session) {
        stopIn(session).ifPresent(stop -> {
            List<Step> steps = sessions.plan(session).steps();
            int reached = steps.get(stop.step()).asTrial().orElseThrow().position();
            interventions.skipAllBut(
                    session,
                    step -> step.asQuestions()
                            .filter(form -> form.inBrowser()
                                    && form.ranked().isEmpty()
                                    && form.occasion().position() <= reached)
                            .isPresent(),
                    "A sickness rating stopped a trial at home, so no more travel follows.");
        });
    }

    private Optional<SicknessRating> stopIn(UUID session) {
        return ratings.of(session).stream().filter(SicknessRating::stops).findFirst();
    }
}
