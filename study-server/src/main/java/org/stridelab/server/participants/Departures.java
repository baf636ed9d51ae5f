package org.stridelab.server.participants;

import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.studies.Studies;

/** Withdraws and excludes participants, and keeps the record of who did so and why. */
@Service
class Departures {
    enum Kind {
        WITHDRAWN("Withdrawn"),
        EXCLUDED("Excluded"),
        INCLUDED("Exclusion taken back");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** {@code by} is a user name, or empty where it is not known. */
    record Change(Kind kind, String reason, String by, Instant at) {}

    private static final int LONGEST_REASON = 2000;

    private final Studies studies;
    private final Participants participants;
    private final Reservations reservations;
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    Departures(
            Studies studies,
            Participants participants,
            Reservations reservations,
            JdbcClient jdbc,
            ApplicationEventPublisher events,
            Clock clock) {
        this.studies = studies;
        this.participants = participants;
        this.reservations = reservations;
        this.jdbc = jdbc;
        this.events = events;
        this.clock = clock;
    }

    @Transactional
    void withdraw(String study, String code, String reason, String by) {
        Change change = change(Kind.WITHDRAWN, "a withdrawal", reason, by);
        ParticipantEntry entry = locked(study, code);
        entry.withdraw(change.reason(), change.at());
        leave(entry.view().id(), change);
    }

    @Transactional
    void exclude(String study, String code, String reason, String by) {
        Change change = change(Kind.EXCLUDED, "an exclusion", reason, by);
        ParticipantEntry entry = locked(study, code);
        entry.exclude(change.reason(), change.at());
        leave(entry.view().id(), change);
    }

    /** They hold their order again, so a replacement who has not started loses it. Returns a sentence about that. */
    @Transactional
    Optional<String> takeBackExclusion(String study, String code, String reason, String by) {
        Change change = change(Kind.INCLUDED, "taking back an exclusion", reason, by);
        ParticipantEntry entry = locked(study, code);
        entry.takeBackExclusion();
        UUID id = entry.view().id();
        note(id, change);
        Optional<String> replacement = reservations.replacementOf(id);
        if (replacement.isEmpty()) {
            return Optional.empty();
        }
        boolean released =
                reservations.release(participants.find(study, replacement.get()).id());
        return Optional.of(replacement.get()
                + (released ? " no longer replaces them." : " has started on the same order, and keeps it."));
    }

    /** Oldest first. */
    List<Change> history(Participant participant) {
        return jdbc.sql("select kind, reason, made_by, made_at from participant_change"
                        + " where participant_id = ? order by number")
                .param(participant.id())
                .query((row, index) -> new Change(
                        Kind.valueOf(row.getString("kind")),
                        row.getString("reason"),
                        row.getString("made_by"),
                        row.getObject("made_at", OffsetDateTime.class).toInstant()))
                .list();
    }

    private ParticipantEntry locked(String study, String code) {
        studies.lock(study);
        return participants.entry(study, code);
    }

    private Change change(Kind kind, String what, String reason, String by) {
        // A browser counts a line break as one character, and sends it as two.
        String text = reason.replace("\r\n", "\n").strip();
        if (text.isEmpty() || text.length() > LONGEST_REASON || text.contains("\0")) {
            throw new BadInputException(
                    "reason", what + " needs a reason, of at most " + LONGEST_REASON + " characters");
        }
        return new Change(kind, text, by, clock.instant());
    }

    private void leave(UUID participant, Change change) {
        note(participant, change);
        reservations.release(participant);
        events.publishEvent(new Withdrawal(participant));
    }

    private void note(UUID participant, Change change) {
        int earlier = jdbc.sql("select count(*) from participant_change where participant_id = ?")
                .param(participant)
                .query(Integer.class)
                .single();
        jdbc.sql("insert into participant_change (participant_id, number, kind, reason, made_by, made_at)"
                        + " values (?, ?, ?, ?, ?, ?)")
                .params(
                        participant,
                        earlier + 1,
                        change.kind().name(),
                        change.reason(),
                        change.by(),
                        change.at().atOffset(ZoneOffset.UTC))
                .update();
    }
}
