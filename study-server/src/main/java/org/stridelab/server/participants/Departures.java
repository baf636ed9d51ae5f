package org.stridelab.server.participants;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Refusal;

/** Withdraws and excludes participants, and keeps the record of who did so and why. */
@Service
public record Departures(
        Participants participants,
        Reservations reservations,
        Sql sql,
        ApplicationEventPublisher events,
        Clock clock,
        Removals removals,
        Audit audit) {
    enum Kind {
        WITHDRAWN("Withdrawn", "withdrawal"),
        EXCLUDED("Excluded", "exclusion"),
        INCLUDED("Exclusion taken back", "exclusion-taken-back"),
        CORRECTED("Cause changed", "cause-changed");

        private final String label;
        private final String asNote;

        Kind(String label, String asNote) {
            this.label = label;
            this.asNote = asNote;
        }

        public String label() {
            return label;
        }
    }

    /**
     * One entry of a participant's record.
     *
     * @param cause null where an exclusion was taken back
     * @param reason what was typed about it, which may name people
     * @param by a user name, or empty where it is not known
     */
    record Change(Kind kind, @Nullable DepartureCause cause, String reason, String by, Instant at) {
        String causeLabel() {
            return cause == null ? "" : cause.label();
        }
    }

    private static final int LONGEST_REASON = 2000;

    /** The cause that a request names. Where it has only words, none is guessed from them. */
    static DepartureCause cause(String label, String reason) {
        if (label.isEmpty() && reason.isBlank()) {
            throw new BadInputException("cause", "choose a cause");
        }
        return label.isEmpty() ? DepartureCause.NOT_STATED : DepartureCause.named(label);
    }

    void withdraw(String study, String code, DepartureCause cause, String reason, String by) {
        sql.inTransaction(() -> {
            Change change = change(Kind.WITHDRAWN, cause, reason, by);
            Participant participant = participants.lock(study, code);
            // One who is excluded may still withdraw.
            if (participant.status() != Participant.Status.EXCLUDED) {
                participant.requirePresent();
            }
            leave(participant, change);
            removals.add(Removal.Kind.WITHDRAWAL, participant.id(), participants.journalsOf(participant.id()));
            audit.record("Withdrew the participant", study, participant.code());
        });
    }

    @EventListener
    void withdrawAgain(Removal removal) {
        if (removal.kind() == Removal.Kind.WITHDRAWAL) {
            participants.namedBy(removal).forEach(named -> withdrawAgain(named, removal.at()));
        }
    }

    /** A cause such as sickness is personal, so the list of removals does not have it. */
    void withdrawAgain(Participant participant, Instant at) {
        Participant.Status status = participant.status();
        if (status != Participant.Status.WITHDRAWN && status != Participant.Status.ERASED) {
            String reason = "A restore has lost the cause. Please choose it again.";
            leave(participant, new Change(Kind.WITHDRAWN, DepartureCause.NOT_STATED, reason, "", at));
        }
    }

    void exclude(String study, String code, DepartureCause cause, String reason, String by) {
        sql.inTransaction(() -> {
            Change change = change(Kind.EXCLUDED, cause, reason, by);
            Participant participant = participants.lock(study, code);
            participant.requirePresent();
            leave(participant, change);
            audit.record("Excluded the participant", study, participant.code());
        });
    }

    DepartureCause changeCause(String study, String code, Edit edit, String by) {
        return sql.inTransaction(() -> {
            Participant participant = participants.lock(study, code);
            DepartureCause before = participant.cause();
            String label = edit.onto(before == null ? "" : before.label());
            DepartureCause cause =
                    before != null && label.equals(before.label()) ? before : DepartureCause.named(label);
            if (before == null) {
                throw lacks("cause to change", participant);
            }
            if (cause != before) {
                sql.update(
                        "update participant set withdrawal_reason = ? where id = ?", cause.label(), participant.id());
                note(participant.id(), change(Kind.CORRECTED, cause, "", by));
                audit.record("Changed why the participant left", study, participant.code());
            }
            return cause;
        });
    }

    /** They hold their order again, so a replacement who has not started loses it. Returns what to add to the notice. */
    String takeBackExclusion(String study, String code, String reason, String by) {
        return sql.inTransaction(() -> {
            if (reason.isBlank()) {
                throw new BadInputException("reason", "say why the exclusion is taken back");
            }
            Change change = change(Kind.INCLUDED, null, reason, by);
            Participant participant = participants.lock(study, code);
            if (participant.status() != Participant.Status.EXCLUDED) {
                throw lacks("exclusion to take back", participant);
            }
            UUID id = participant.id();
            sql.update(
                    "update participant set withdrawn_at = null, left_as = null, withdrawal_reason = '' where id = ?",
                    id);
            note(id, change);
            audit.record("Took the exclusion back", study, participant.code());
            Optional<String> replacement = reservations.replacementOf(id);
            if (replacement.isEmpty()) {
                return "";
            }
            boolean released = reservations.release(
                    participants.find(study, replacement.get()).id());
            reservations.forget(id);
            return " " + replacement.get()
                    + (released ? " no longer replaces them." : " has started on the same order, and keeps it.");
        });
    }

    /** Oldest first. */
    List<Change> history(Participant participant) {
        return sql.list(Departures::read, """
                select kind, cause, reason, made_by, made_at from participant_change
                where participant_id = ? order by number
                """, participant.id());
    }

    /** A cohort's records as notes, which belong to no session. */
    public List<CohortData.Note> notes(String study, Cohort cohort) {
        return sql.list(Departures::readNote, """
                select p.code, c.kind, c.cause, c.reason, c.made_by, c.made_at
                from participant p join participant_change c on c.participant_id = p.id
                where p.study_id = ? and p.cohort = ?
                order by p.number, c.number
                """, study, cohort.label());
    }

    @EventListener
    void forget(Erasure erasure) {
        sql.update("delete from participant_change where participant_id = ?", erasure.participant());
    }

    private static Change read(ResultSet row) throws SQLException {
        String cause = row.getString("cause");
        return new Change(
                Kind.valueOf(row.getString("kind")),
                cause.isEmpty() ? null : DepartureCause.named(cause),
                row.getString("reason"),
                row.getString("made_by"),
                Sql.instant(row, "made_at"));
    }

    private static CohortData.Note readNote(ResultSet row) throws SQLException {
        Change change = read(row);
        CohortData.Session none = CohortData.Session.none(row.getString("code"));
        return new CohortData.Note(none, change.at(), change.kind().asNote, change.by(), null, change.reason());
    }

    private Change change(Kind kind, @Nullable DepartureCause cause, String reason, String by) {
        // A browser counts a line break as one character, and sends it as two.
        String text = reason.replace("\r\n", "\n").strip();
        if (text.length() > LONGEST_REASON || text.contains("\0")) {
            throw new BadInputException("reason", "a note is plain text of at most " + LONGEST_REASON + " characters");
        }
        return new Change(kind, cause, text, by, clock.instant());
    }

    private static Refusal lacks(String what, Participant participant) {
        return Refusal.conflict(
                participant.code() + " is " + participant.status().label() + ", so there is no " + what + ".");
    }

    /** Their order stays on record, but no longer counts as used. */
    private void leave(Participant participant, Change change) {
        UUID id = participant.id();
        sql.update("""
                update participant set withdrawn_at = ?, left_as = ?, withdrawal_reason = ? where id = ?
                """, change.at(), change.kind().name(), change.causeLabel(), id);
        note(id, change);
        reservations.release(id);
        events.publishEvent(new Withdrawal(id));
    }

    private void note(UUID participant, Change change) {
        String cause = change.causeLabel();
        sql.update(
                """
                insert into participant_change (participant_id, number, kind, cause, reason, made_by, made_at)
                values (?, (select count(*) + 1 from participant_change where participant_id = ?), ?, ?, ?, ?, ?)
                """, participant, participant, change.kind().name(), cause, change.reason(), change.by(), change.at());
    }
}
