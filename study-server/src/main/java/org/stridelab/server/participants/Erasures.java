package org.stridelab.server.participants;

import jakarta.persistence.EntityManager;
import java.io.Serializable;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/**
 * Deletes all that the server holds about a participant, but for a marker with their code. Their motion goes in many
 * short transactions, since on H2 a long one would hold up every upload and Stop.
 */
@Service
class Erasures {
    /** A station's own copy of a session, which the server cannot delete. */
    record Journal(String station, UUID session) implements Serializable {}

    private static final int CHUNKS_AT_A_TIME = 50;

    /** A running session gives a sign every second. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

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

    Erasures(
            Studies studies,
            Participants participants,
            EntityManager entities,
            JdbcClient jdbc,
            ApplicationEventPublisher events,
            TransactionTemplate transaction,
            Clock clock,
            Ages ages) {
        this.transaction = transaction;
        this.ages = ages;
        this.studies = studies;
        this.participants = participants;
        this.entities = entities;
        this.jdbc = jdbc;
        this.events = events;
        this.clock = clock;
    }

    /** Returns the journals that are left on stations. */
    List<Journal> erase(String study, String code, String confirmation) {
        List<Journal> journals =
                Objects.requireNonNull(transaction.execute(status -> begin(study, code, confirmation)));
        finishAll();
        return journals;
    }

    /** Also those that a kill has cut short. */
    @Scheduled(fixedDelay = 30_000)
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

    private List<Journal> begin(String study, String code, String confirmation) {
        studies.lock(study);
        Participant participant = participants.find(study, code);
        if (participant.status() == Participant.Status.ERASED) {
            throw Refusal.conflict(participant.code() + " was erased already.");
        }
        if (!ParticipantCode.keyOf(confirmation).equals(ParticipantCode.keyOf(participant.code()))) {
            throw new BadInputException("confirmation", "type " + participant.code() + " to erase this participant");
        }
        List<Journal> journals = new ArrayList<>();
        for (Participant entry : Stream.concat(
                        Stream.of(participant), participants.standInsFor(study, participant).stream())
                .toList()) {
            lockSessions(entry.id());
            requireNotRunning(entry);
            journals.addAll(journals(entry));
            participants.entry(study, entry.code()).erase(clock.instant());
            events.publishEvent(new Withdrawal(entry.id()));
            events.publishEvent(new Erasure(entry.id()));
            // What the listeners changed must be written while its rows are still there.
            entities.flush();
            OF_PARTICIPANT.forEach(sql -> jdbc.sql(sql).param(entry.id()).update());
        }
        return journals;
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

    List<Journal> journals(Participant participant) {
        return jdbc.sql("""
                        select s.id, h.station_id,
                          coalesce(t.name, case when h.station_id = s.station_id then s.station_name end) as name
                        from study_session s
                        join session_holder h on h.session_id = s.id
                        left join station t on t.id = h.station_id
                        where s.participant_id = ?
                        order by s.number, name
                        """)
                .param(participant.id())
                .query((row, index) -> new Journal(
                        Objects.requireNonNullElse(
                                row.getString("name"), "Unpaired, with the id " + row.getObject("station_id")),
                        row.getObject("id", UUID.class)))
                .list();
    }

    /** The command to stop would be deleted with the session, and the station would record on. */
    private void requireNotRunning(Participant participant) {
        jdbc
                .sql(
                        "select s.station_name, l.heard_at from study_session s join session_pulse l on l.session_id = s.id where s.participant_id = ? and s.finished_at is null")
                .param(participant.id())
                .query((row, index) -> Map.entry(row.getString(1), row.getObject(2, OffsetDateTime.class)))
                .list()
                .stream()
                .filter(pulse -> ages.isWithin(SILENCE, pulse.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .ifPresent(station -> {
                    throw Refusal.conflict("The session of " + participant.code() + " was running on "
                            + Wording.quote(station) + " a moment ago. Stop it, or withdraw them, which stops it too. "
                            + SILENCE.toSeconds() + " seconds later they can be erased.");
                });
    }
}
