package org.stridelab.server.answers;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.sessions.SessionNotes;
import org.stridelab.server.web.Refusal;

/** Takes the answers and ratings of an upload. Each method is told its record's time by the server's clock, and says whether the record was new. */
@Service
public record StationAnswers(FormStore forms, SessionNotes notes, SicknessStops sickness, Sql sql) {
    record Stored(UUID session, int step, String item, String answer) {}

    /** Opens, defers or closes the form that an event is about. A station that the session has left may be far ahead of it, and opens none. */
    public void follow(LockedSession session, Step.Questions questions, StepEvent event, Instant at) {
        sql.requireTransaction();
        if (!session.heeds(event.station())) {
            return;
        }
        forms.open(session.id(), event.step(), questions);
        if (event.kind() == StepEvent.Kind.FINISHED) {
            forms.handIn(session.id(), event.step(), at);
            sickness.hearForm(session, event.step(), at);
        } else if (event.kind() == StepEvent.Kind.DEFERRED) {
            forms.defer(session.id(), event.step());
        }
    }

    public boolean take(LockedSession session, Step step, Response response, Instant at) {
        sql.requireTransaction();
        Stored sent = new Stored(session.id(), response.step(), response.item(), response.answer());
        String query = "select session_id as session, step, item, answer from response where id = ?";
        Optional<Boolean> same = sql.find(Stored.class, query, response.id()).map(sent::equals);
        if (isRepeated(same, response.id())) {
            return false;
        }
        Step.Questions questions = step.asQuestions().orElse(null);
        if (questions == null || !isPossible(questions.questionnaire(), response)) {
            throw Refusal.conflict("Step " + response.step() + " has no item " + Wording.quote(response.item())
                    + " that could have the answer " + Wording.quote(response.answer()) + ".");
        }
        session.requireToAdmit(response.inputSource());
        forms.keep(session.id(), response.step(), questions);
        forms.add(
                session.id(),
                response.id(),
                response.step(),
                response.item(),
                new CohortData.Answer(response.answer(), at, response.inputSource(), 0),
                isLate(session, response, at));
        return true;
    }

    /** A resent answer from a station that the session has left is late only if the item was answered again since. */
    private boolean isLate(LockedSession session, Response response, Instant at) {
        if (!session.heeds(response.station()) || forms.isHandedIn(session.id(), response.step())) {
            return true;
        }
        return !session.isHeldBy(response.station())
                && sql.exists("""
                        select 1 from response where session_id = ? and step = ? and item = ? and answered_at > ?
                        and not late limit 1
                        """, session.id(), response.step(), response.item(), at);
    }

    /** The rating's attempt must be one of this session's. */
    public boolean take(LockedSession session, SicknessRating rating, Instant at) {
        sql.requireTransaction();
        Optional<Boolean> same = sql.find(
                row -> Messages.read(row.getString(1), SicknessRating.class).equals(rating), """
                        select rating from sickness_rating where id = ?
                        """, rating.id());
        if (isRepeated(same, rating.id())) {
            return false;
        }
        sql.update("""
                insert into sickness_rating (id, session_id, rating) values (?, ?, ?)
                """, rating.id(), session.id(), Messages.toText(rating));
        if (rating.stops()) {
            notes.alert(
                    session.id(),
                    rating.step(),
                    "Rated their sickness " + rating.inWords() + ", which stopped the trial on " + session.stationName()
                            + ".",
                    at);
        }
        return true;
    }

    private static boolean isPossible(Questionnaire questionnaire, Response response) {
        return questionnaire
                .item(response.item())
                .filter(item -> response.answer().isEmpty()
                        || item.accept(response.answer()).equals(Optional.of(response.answer())))
                .isPresent();
    }

    private static boolean isRepeated(Optional<Boolean> same, UUID id) {
        if (same.isPresent() && !same.get()) {
            throw Refusal.conflict("The answer " + id + " is stored with other content.");
        }
        return same.isPresent();
    }
}
