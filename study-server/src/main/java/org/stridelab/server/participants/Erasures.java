package org.stridelab.server.participants;

import jakarta.persistence.EntityManager;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/**
 * Deletes all that the server holds about a participant, but for a marker with their code. Their motion goes in many
 * short transactions, since on H2 a long one would hold up every upload and Stop.
 */
@Service
class Erasures {

    private static final int CHUNKS_AT_A_TIME = 50;

    private static final String SESSIONS = "select id from study_session where participant_id = ?";

    /** Each before those that it refers to. Tables that are not here cascade, or their owners listen for the event. */
    private static final List<String> OF_SESSIONS = List.of(
            "delete from attempt where session_id in (" + SESSIONS + ")",
            "delete from step_event where session_id in (" + SESSIONS + ")",
            "delete from session_command where session_id in (" + SESSIONS + ")",
            "delete from session_pulse where session_id in (" + SESSIONS + ")",
            "delete from session_plan where session_id in (" + SESSIONS + ")",
            "delete from session_holder where session_id in (" + SESSIONS + ")",
            "update station_pulse set session_id = null where session_id in (" + SESSIONS + ")",
            "delete from study_session where participant_id = ?");

    private static final List<String> OF_PARTICIPANT = List.of(
            "delete from sending where participant_id = ?",
            "delete from replacement where participant_id = ?",
            "delete from participant_change where participant_id = ?",
            "delete from participant_contact where participant_id = ?");

    private final Studies studies;
    private final Participants participants;
    private final EntityManager entities;
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;
    private final TransactionTemplate transaction;
    private final Clock clock;
    private final Ages ages;
    private final ErasedJournals journals;
    private final Removals removals;
    private final Audit audit;

    Erasures(
            Studies studies,
            Participants participants,
            EntityManager entities,
            JdbcClient jdbc,
            ApplicationEventPublisher events,
            TransactionTemplate transaction,
            Clock clock,
            Ages ages,
            ErasedJournals journals,
            Removals removals,
            Audit audit) {
        this.removals = removals;
        this.journals = journals;
        this.transaction = transaction;
        this.ages = ages;
        this.studies = studies;
        this.participants = participants;
        this.entities = entities;
        this.jdbc = jdbc;
        this.events = events;
        this.clock = clock;
        this.audit = audit;
    }

    /** Returns what is left of them. Their stations, the backups and the database's file follow by themselves. */
    Participant erase(String study, String code, String confirmation) {
        Participant left = Objects.requireNonNull(transaction.execute(status -> begin(study, code, confirmation)));
        finishAll();
        return left;
    }

    /** The restore has left their data out already, but not what an earlier release had erased. */
    @EventListener
    void eraseAgain(Removal removal) {
        removal.idIf(Removal.Kind.ERASURE).ifPresent(id -> {
            removal.journals().forEach(journal -> journals.add(id, journal));
            participants.namedBy(removal).forEach(this::erase);
        });
    }

    /** Deletes the sessions of all who are erased. */
    synchronized void finishAll() {
        jdbc.sql(
                        "select distinct p.id from participant p join study_session s on s.participant_id = p.id where p.left_as = 'ERASED'")
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()
                .forEach(participant -> {
                    deleteMotion(participant);
                    transaction.executeWithoutResult(status -> {
                        lockSessions(participant);
                        deleteMotion(participant);
                        OF_SESSIONS.forEach(
                                sql -> jdbc.sql(sql).param(participant).update());
                    });
                });
    }

    private Participant begin(String study, String code, String confirmation) {
        studies.lock(study);
        Participant participant = participants.find(study, code);
        if (participant.status() == Participant.Status.ERASED) {
            throw Refusal.conflict(participant.code() + " was erased already.");
        }
        if (!ParticipantCode.keyOf(confirmation).equals(ParticipantCode.keyOf(participant.code()))) {
            throw new BadInputException("confirmation", "type " + participant.code() + " to erase this participant");
        }
        for (Participant standIn : participants.standInsFor(study, participant)) {
            erase(participants.entry(study, standIn.code()));
        }
        Participant left = erase(participants.entry(study, code));
        audit.record("Erased the participant's data", study, left.code());
        return left;
    }

    private Participant erase(ParticipantEntry entry) {
        UUID id = entry.view().id();
        Erasure erasure = new Erasure(id, entry.study(), entry.view().code());
        lockSessions(id);
        List<Removal.Journal> held = participants.journalsOf(id);
        held.forEach(journal -> journals.add(id, journal));
        removals.add(Removal.Kind.ERASURE, id, held);
        if (jdbc.sql("update erasure set in_file_since = ? where erased = ?")
                        .params(ages.now(), id)
                        .update()
                == 0) {
            jdbc.sql("insert into erasure (erased, code_sha256, in_file_since) values (?, ?, ?)")
                    .params(id, hashOf(erasure.study(), erasure.code()), ages.now())
                    .update();
        }
        entry.erase(new ParticipantCode(erasure.codeAfter()), clock.instant());
        events.publishEvent(new Withdrawal(id));
        events.publishEvent(erasure);
        // What the listeners changed must be written while its rows are still there.
        entities.flush();
        OF_PARTICIPANT.forEach(sql -> jdbc.sql(sql).param(id).update());
        return entry.view();
    }

    /** The code that is left of whoever had this one before their erasure. */
    Optional<String> codeAfter(String study, String code) {
        return jdbc.sql(
                        "select p.code from erasure e join participant p on p.id = e.erased where e.code_sha256 = ? limit 1")
                .param(hashOf(study, code))
                .query(String.class)
                .optional();
    }

    private static String hashOf(String study, String code) {
        return Sha256.hex(study + " " + ParticipantCode.keyOf(code));
    }

    /** An upload holds its session's row: one that is under way ends first. */
    private void lockSessions(UUID participant) {
        jdbc.sql(SESSIONS + " order by number for update")
                .param(participant)
                .query(UUID.class)
                .list();
    }

    /** Outside a transaction, each statement is one of its own. */
    private void deleteMotion(UUID participant) {
        for (UUID attempt : jdbc.sql(
                        "select a.id from study_session s join attempt a on a.session_id = s.id where s.participant_id = ?")
                .param(participant)
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()) {
            for (String table : List.of("chunk", "chunk_events")) {
                List<Integer> numbers = jdbc.sql(
                                "select number from " + table + " where attempt_id = ? order by attempt_id, number")
                        .param(attempt)
                        .query((row, index) -> row.getInt(1))
                        .list();
                for (int from = 0; from < numbers.size(); from += CHUNKS_AT_A_TIME) {
                    jdbc.sql("delete from " + table + " where attempt_id = ? and number between ? and ?")
                            .params(
                                    attempt,
                                    numbers.get(from),
                                    numbers.get(Math.min(numbers.size(), from + CHUNKS_AT_A_TIME) - 1))
                            .update();
                }
            }
        }
    }
}
