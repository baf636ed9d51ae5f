package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.queries.Sql;

/** What experimenters write down about a session, why they stepped in, and what they must be told. Nothing is edited. */
@Component
public record SessionNotes(Sql sql, Clock clock) {
    public enum Kind implements Labelled {
        NOTE,
        PAUSE,
        RESUME,
        STOP,
        REPEAT,
        SKIP,
        END_PRACTICE,
        CHOICE,
        SICKNESS,
        ACKNOWLEDGED
    }

    /** {@code author} is empty for what a station reported. */
    public record Note(
            UUID session,
            String study,
            String participant,
            int sessionNumber,
            int protocolVersion,
            @Nullable Integer step,
            Kind kind,
            String author,
            String text,
            Instant at) {}

    private static final String SELECT = """
            select n.session_id as session, p.study_id as study, p.code as participant, s.number as sessionNumber,
                   s.protocol_version as protocolVersion, n.step, n.kind, n.author, n.note as text, n.noted_at as at
            from session_note n
            join study_session s on s.id = n.session_id
            join participant p on p.id = s.participant_id
            """;

    public List<Note> of(UUID session) {
        return sql.list(Note.class, SELECT + "where n.session_id = ? order by n.number", session);
    }

    public List<Note> of(String study, Cohort cohort) {
        return sql.list(
                Note.class,
                SELECT + "where p.study_id = ? and p.cohort = ? order by p.number, s.number, n.number",
                study,
                cohort.label());
    }

    /** Of every study, until somebody acknowledges them. */
    public List<Note> alerts() {
        return sql.list(Note.class, SELECT + "where n.alerting = true order by n.number");
    }

    /** {@code at} is when it happened, which may be long before a station that was offline reports it. */
    public void alert(UUID session, int step, String text, Instant at) {
        // A simulated participant's trial runs ahead of the clock.
        Instant now = clock.instant();
        insert(session, step, Kind.SICKNESS, "", text, at.isAfter(now) ? now : at);
    }

    void add(UUID session, @Nullable Integer step, Kind kind, String author, String text) {
        insert(session, step, kind, author, text, clock.instant());
    }

    /** False if there was no alert. */
    boolean acknowledge(UUID session, String author) {
        int alerts = sql.update(
                "update session_note set alerting = false where session_id = ? and alerting = true", session);
        if (alerts > 0) {
            add(session, null, Kind.ACKNOWLEDGED, author, "");
        }
        return alerts > 0;
    }

    private void insert(UUID session, @Nullable Integer step, Kind kind, String author, String text, Instant at) {
        sql.update("""
                insert into session_note (session_id, step, kind, author, note, noted_at, alerting)
                values (?, ?, ?, ?, ?, ?, ?)
                """, session, step, kind.name(), author, text, at, kind == Kind.SICKNESS);
    }
}
