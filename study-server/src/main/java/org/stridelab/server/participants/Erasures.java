package org.stridelab.server.participants;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.Reached;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Has every table's owner delete what it holds about a participant. A marker with their code stays. */
@Service
record Erasures(
        Participants participants,
        Sql sql,
        ApplicationEventPublisher events,

        Clock clock,
        Ages ages,
        ErasedJournals journals,
        Removals removals,
        Audit audit) {
    /** Returns what is left of them. Their stations, the backups and the database's file follow by themselves. */
    Participant erase(String study, String code, String confirmation) {
        Participant left = sql.inTransaction(() -> begin(study, code, confirmation));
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
        sql.list(UUID.class, """
                select distinct p.id from participant p join study_session s on s.participant_id = p.id
                where p.left_as = 'ERASED'
                """).forEach(participant -> events.publishEvent(new Erasure.Committed(participant)));
    }

    private Participant begin(String study, String code, String confirmation) {
        Participant participant = participants.lock(study, code);
        if (participant.status() == Participant.Status.ERASED) {
            throw Refusal.conflict(participant.code() + " was erased already.");
        }
        if (!ParticipantCode.keyOf(confirmation).equals(ParticipantCode.keyOf(participant.code()))) {
            throw new BadInputException("confirmation", "type " + participant.code() + " to erase this participant");
        }
        participants.standInsFor(participant).forEach(this::erase);
        Participant left = erase(participant);
        audit.record("Erased the participant's data", study, left.code());
        return left;
    }

    /** Within a transaction that has locked their study. */
    Participant erase(Participant participant) {
        UUID id = participant.id();
        Erasure erasure = new Erasure(id, participant.study(), participant.code());
        // An upload holds its session's row: one that is under way ends first.
        sql.list(UUID.class, "select id from study_session where participant_id = ? order by number for update", id);
        List<Removal.Journal> held = participants.journalsOf(id);
        held.forEach(journal -> journals.add(id, journal));
        removals.add(Removal.Kind.ERASURE, id, held);
        if (sql.update("update erasure set in_file_since = ? where erased = ?", ages.now(), id) == 0) {
            sql.update("""
                    insert into erasure (erased, code_sha256, in_file_since) values (?, ?, ?)
                    """, id, hashOf(erasure.study(), erasure.code()), ages.now());
        }
        events.publishEvent(new Withdrawal(id));
        events.publishEvent(erasure);
        if (participant.status() != Participant.Status.ERASED) {
            sql.update("""
                    update participant set left_as = 'ERASED', withdrawn_at = ?, withdrawal_reason = '', reached = ? where id = ?
                    """, clock.instant(), participant.reached().label(), id);
        }
        ParticipantCode code = new ParticipantCode(erasure.codeAfter());
        sql.update("""
                update participant set code = ?, code_key = ?, details = '{}',
                    assigned_version = null, group_index = null, order_row = null where id = ?
                """, code.text(), code.key(), id);
        return participants.byId(id).orElseThrow();
    }

    /** The code that is left of whoever had this one before their erasure. */
    Optional<String> codeAfter(String study, String code) {
        return sql.find(String.class, """
                select p.code from erasure e join participant p on p.id = e.erased where e.code_sha256 = ? limit 1
                """, hashOf(study, code));
    }

    private static String hashOf(String study, String code) {
        return Sha256.hex(study + " " + ParticipantCode.keyOf(code));
    }

    /** The same as {@link #erase(Participant)}. */
    static final class InBackups implements BackupEraser {
        @Override
        public String table() {
            return "participant";
        }

        @Override
        public void erase(Row row, List<Person> erased) {
            erased.stream()
                    .filter(person -> person.erasure().participant().toString().equals(row.get("id")))
                    .forEach(person -> blank(row, person));
        }

        private static void blank(Row row, Person person) {
            if (!row.get("left_as").equals("ERASED")) {
                Reached unfinished = row.get("assigned_version").isEmpty() ? Reached.ENROLLED : Reached.STARTED;
                row.set("withdrawn_at", person.erasedAt().toString());
                row.set("reached", (person.finished() ? Reached.FINISHED : unfinished).label());
            }
            if (person.erasure().replaces(row.get("code"))) {
                row.set("code", person.erasure().codeAfter());
                row.set("code_key", person.erasure().codeAfter());
            }
            row.set("left_as", "ERASED");
            row.set("details", "{}");
            row.set("withdrawal_reason", "");
            Stream.of("assigned_version", "group_index", "order_row").forEach(column -> row.set(column, null));
        }
    }
}
