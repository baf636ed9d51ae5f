package org.stridelab.server.participants;

import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;

/** Makes room for the sessions that a restore had lost, under the study's lock. */
@Service
public record RestoredParticipants(
        Participants participants,
        Enrolments enrolments,
        Departures departures,
        Erasures erasures,
        ErasedJournals journals,
        Removals removals,
        Sql sql) {
    /**
     * Whose journal this is; empty if they were erased, and then its station is told to delete it. Only a session that
     * this lab is known to have given out is deleted so, or enrols somebody again, with their code alone.
     */
    public Optional<Participant> ownerOf(String study, SessionPlan plan, UUID station, boolean wasGivenOut) {
        sql.requireTransaction();
        String code = erasures.codeAfter(study, plan.participant())
                .filter(after -> participants.lookUp(study, plan.participant()).isEmpty())
                .orElse(plan.participant());
        Optional<UUID> erased = removals.naming(Removal.Kind.ERASURE, plan.session())
                .flatMap(removal -> removal.idIf(Removal.Kind.ERASURE))
                .or(() -> participants
                        .lookUp(study, code)
                        .filter(known -> known.status() == Participant.Status.ERASED)
                        .map(Participant::id));
        if (erased.isPresent()) {
            if (wasGivenOut) {
                journals.add(erased.get(), new Removal.Journal(plan.session(), station));
            }
            return Optional.empty();
        }
        if (wasGivenOut && participants.lookUp(study, code).isEmpty()) {
            enrolments.add(study, plan.cohort(), new ParticipantCode(code));
        }
        Participant owner = participants.find(study, code);
        removals.naming(Removal.Kind.WITHDRAWAL, plan.session())
                .ifPresent(removal -> departures.withdrawAgain(owner, removal.at()));
        return participants.byId(owner.id());
    }

    /** It is excluded, so that nobody counts twice. The experimenter can exclude the other one instead. */
    public Participant addStandInFor(Participant participant, SessionPlan plan) {
        sql.requireTransaction();
        String study = plan.study();
        String code = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> plan.standInCode() + (number == 1 ? "" : "-" + number))
                .filter(free -> participants.lookUp(study, free).isEmpty())
                .findFirst()
                .orElseThrow();
        enrolments.add(study, participant.cohort(), new ParticipantCode(code));
        UUID standIn = participants.find(study, code).id();
        sql.update("update participant set stands_for = ? where id = ?", participant.id(), standIn);
        departures.exclude(
                study,
                code,
                DepartureCause.DUPLICATE,
                "Took part as " + participant.code() + " before a restore. " + participant.code()
                        + " has since begun that session again with another order or protocol version. Let only one of the two count.",
                "");
        return participants.find(study, code);
    }
}
