package org.stridelab.server.visits;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.Visit;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.answers.SicknessStops;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.participants.SelfService;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.SessionStates;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** What a visitor does by their personal link, and their station by its token. */
@Service
public record Visits(
        Studies studies,
        Participants participants,
        StudyLinks links,
        Visitors visitors,
        Stages stages,
        SicknessStops sickness,
        Sessions sessions,
        SessionStates states,
        FormStore forms,
        SelfService selfService,
        Sql sql,
        Audit audit) {

    /** A visitor, and all that their pages are made from. */
    record Current(Visitor visitor, Participant participant, Protocol protocol, Stage stage) {}

    /** {@code returnAddress} is empty if there is none. */
    record Completion(String code, String returnAddress) {}

    /** Whatever the browser calls itself, since the console and the log show it. */
    private static final String STATION_NAME = "Visitor's browser";

    Optional<Current> find(String token) {
        return visitors.find(token).map(visitor -> current(studies.current(visitor.study()), visitor));
    }

    Current current(Protocol protocol, Visitor visitor) {
        Participant participant = participants.find(visitor.study(), visitor.code());
        return new Current(visitor, participant, protocol, stages.of(protocol, participant, visitor));
    }

    /** Gives a visitor's station their session, and with the first one their order. The caller has checked whose token it is. */
    public Handover take(String study, SessionRequest request) {
        // The end of the trial that a rating stopped may be lost. This can finish the session, so no refusal may undo
        // it.
        states.of(participants.find(study, request.participant())).stream()
                .filter(session -> session.finishedAt() == null)
                .forEach(session -> sickness.endTravel(session.id()));
        return sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            Participant participant = participants.find(study, request.participant());
            Visitor visitor = visitors.of(participant).orElseThrow(Visits::notDue);
            Stage stage = stages.of(protocol, participant, visitor);
            if (stage.kind() != Stage.Kind.READY) {
                throw notDue();
            }
            if (!stage.unwell() && !links.of(participant).inputs().contains(request.inputSource())) {
                throw Refusal.conflict(protocol.study().language().say(Phrase.NOT_CHECKED));
            }
            return sessions.handOver(
                    study,
                    new SessionRequest(
                            participant.code(),
                            new StationIdentity(visitor.station(), STATION_NAME),
                            request.inputSource(),
                            null));
        });
    }

    Visit.Standing standing(String token, int session) {
        Current now = find(token).orElse(null);
        if (now == null || !now.stage().mayRun(session)) {
            return new Visit.Standing(now == null ? Visit.State.UNKNOWN : Visit.State.OVER, null);
        }
        String form = states.of(now.participant()).stream()
                .filter(begun -> begun.number() == session)
                .flatMap(begun -> forms.of(begun.id()).stream())
                .flatMap(entry -> Stream.ofNullable(entry.token()))
                .map("/p/answer/"::concat)
                .findFirst()
                .orElse(null);
        return new Visit.Standing(Visit.State.DUE, form);
    }

    /** Does nothing unless that session's advice is what they are at. False for an unknown link. */
    boolean confirmAdvice(String token, int session) {
        return underLock(token, now -> {
            if (now.stage().kind() == Stage.Kind.ADVICE && now.stage().session() == session) {
                visitors.noteAdvised(now.visitor(), session);
                audit.record(
                        "Confirmed the safety advice for session " + session,
                        now.visitor().study(),
                        now.visitor().code());
            }
        });
    }

    /** Withdrawing twice changes nothing. False for an unknown link. */
    boolean withdraw(String token, boolean feelsSick) {
        return underLock(token, now -> {
            if (now.stage().kind() != Stage.Kind.WITHDRAWN) {
                selfService.withdraw(now.participant(), feelsSick ? DepartureCause.SICKNESS : DepartureCause.OWN_WISH);
            }
        });
    }

    /** Empty until the server has everything. A code that was given stays theirs, whatever becomes of them or of the link. */
    Optional<Completion> completion(Current now) {
        Visitor visitor = now.visitor();
        if (visitor.completionCode().isEmpty() && now.stage().kind() != Stage.Kind.DONE) {
            return Optional.empty();
        }
        LinkTerms terms = links.of(now.participant()).terms();
        boolean shared = !terms.completionCode().isEmpty();
        String code = visitor.completionCode().isEmpty()
                ? visitors.give(visitor, shared ? terms.completionCode() : visitor.ownCompletionCode())
                : visitor.completionCode();
        // Prolific knows only the code that it has made itself.
        boolean toProlific =
                shared && visitor.recruited() && terms.returnAddress().isEmpty();
        return Optional.of(
                new Completion(code, toProlific ? Recruit.returnAddress(code) : terms.returnAddressWith(code)));
    }

    private boolean underLock(String token, Consumer<Current> change) {
        Optional<Visitor> known = visitors.find(token);
        return known.isPresent()
                && sql.inTransaction(() -> {
                    Protocol protocol = studies.lock(known.get().study());
                    Optional<Visitor> visitor = visitors.find(token);
                    visitor.ifPresent(still -> change.accept(current(protocol, still)));
                    return visitor.isPresent();
                });
    }

    private static Refusal notDue() {
        return Refusal.conflict("This session cannot start now. Please open your personal link again.");
    }
}
