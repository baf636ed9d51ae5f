package org.stridelab.server.scheduling;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Heartbeats;
import org.stridelab.server.web.Refusal;

/** Reads and writes bookings. {@link Scheduler} decides what may be written. */
@Component
record Bookings(Sql sql, Clock clock) {
    enum Standing {
        BOOKED,
        NO_SHOW,
        CANCELLED
    }

    private static final String SELECT = """
            select b.*, p.study_id, p.code, p.cohort, y.title, t.name as station_name,
                   s.started_at, s.finished_at, u.heard_at,
                   exists (select 1 from booking n
                           where n.participant_id = b.participant_id and n.session_number = b.session_number
                             and n.standing = 'BOOKED' and n.starts_at > b.starts_at) as booked_again
            from booking b
            join participant p on p.id = b.participant_id
            join study y on y.id = p.study_id
            join station t on t.id = b.station_id
            left join study_session s on s.participant_id = b.participant_id and s.number = b.session_number
            left join session_pulse u on u.session_id = s.id
            """;

    /** The whole schedule stays as it is until the transaction ends. Lock a study before this, never after. */
    void lock() {
        sql.requireTransaction();
        sql.list(Integer.class, "select id from lab for update");
    }

    Booking find(String study, UUID id) {
        return where("b.id = ? and p.study_id = ?", id, study).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This study has no such booking."));
    }

    List<Booking> of(UUID participant) {
        return where("b.participant_id = ?", participant);
    }

    /** All but the cancelled ones. */
    List<Booking> during(Span span) {
        return where("b.ends_at > ? and b.starts_at < ? and b.standing <> 'CANCELLED'", span.start(), span.end());
    }

    List<Booking> endingAfter(String study, Instant since) {
        return where("p.study_id = ? and b.ends_at > ?", study, since);
    }

    List<Booking> ledBy(String experimenter, Instant since) {
        return where("b.experimenter = ? and b.ends_at > ?", experimenter, since);
    }

    /** The sessions that a participant has started, by number. */
    Map<Integer, Timeline.Run> runsOf(UUID participant) {
        return sql.map(Integer.class, Bookings::run, """
                select s.number, s.started_at, s.finished_at, coalesce(s.finished_at, u.heard_at, s.started_at) as last_at
                from study_session s left join session_pulse u on u.session_id = s.id
                where s.participant_id = ?
                """, participant);
    }

    UUID add(UUID participant, int session, Seat seat) {
        UUID id = UUID.randomUUID();
        Span span = seat.span();
        sql.update(
                """
                insert into booking (id, participant_id, session_number, station_id, experimenter, starts_at, ends_at,
                    standing, revision, changed_at) values (?, ?, ?, ?, ?, ?, ?, 'BOOKED', 0, ?)
                """,
                id,
                participant,
                session,
                seat.station(),
                seat.experimenter(),
                span.start(),
                span.end(),
                clock.instant());
        return id;
    }

    void move(UUID id, Seat seat) {
        Span span = seat.span();
        sql.update("""
                update booking set station_id = ?, experimenter = ?, starts_at = ?, ends_at = ?,
                    revision = revision + 1, changed_at = ? where id = ?
                """, seat.station(), seat.experimenter(), span.start(), span.end(), clock.instant(), id);
    }

    void mark(UUID id, Standing standing) {
        sql.update("""
                update booking set standing = ?, revision = revision + 1, changed_at = ? where id = ?
                """, standing.name(), clock.instant(), id);
    }

    @EventListener
    void forget(Erasure erasure) {
        lock();
        sql.update("delete from booking where participant_id = ?", erasure.participant());
    }

    private static Timeline.Run run(ResultSet row) throws SQLException {
        return new Timeline.Run(Span.read(row, "started_at", "last_at"), row.getObject("finished_at") != null);
    }

    private List<Booking> where(String condition, Object... values) {
        String query = SELECT + "where " + condition + " order by b.starts_at, lower(t.name), b.changed_at";
        return sql.list(this::read, query, values);
    }

    private Booking read(ResultSet row) throws SQLException {
        Seat seat = Seat.read(row);
        OffsetDateTime finished = row.getObject("finished_at", OffsetDateTime.class);
        return new Booking(
                row.getObject("id", UUID.class),
                row.getString("study_id"),
                row.getString("title"),
                row.getObject("participant_id", UUID.class),
                row.getString("code"),
                Cohort.named(row.getString("cohort")),
                row.getInt("session_number"),
                seat,
                row.getString("station_name"),
                switch (Standing.valueOf(row.getString("standing"))) {
                    case BOOKED -> progress(row, seat.span());
                    case NO_SHOW -> Booking.State.NO_SHOW;
                    case CANCELLED -> Booking.State.CANCELLED;
                },
                row.getInt("revision"),
                Sql.instant(row, "changed_at"),
                finished == null ? null : finished.toInstant());
    }

    private Booking.State progress(ResultSet row, Span span) throws SQLException {
        Instant now = clock.instant();
        OffsetDateTime started = row.getObject("started_at", OffsetDateTime.class);
        // What became of the session afterwards belongs to the later booking.
        if (row.getBoolean("booked_again")) {
            return started != null && started.toInstant().isBefore(span.end())
                    ? Booking.State.INTERRUPTED
                    : Booking.State.MISSED;
        }
        if (row.getObject("finished_at") != null) {
            return Booking.State.DONE;
        }
        OffsetDateTime heard = row.getObject("heard_at", OffsetDateTime.class);
        if (heard != null && heard.toInstant().plus(Heartbeats.SILENCE).isAfter(now)) {
            return Booking.State.RUNNING;
        }
        // A booking that was changed after the session fell silent is for resuming it, and starts afresh.
        if (heard != null && heard.isAfter(row.getObject("changed_at", OffsetDateTime.class))) {
            return Booking.State.INTERRUPTED;
        }
        if (now.isBefore(span.start())) {
            return Booking.State.BOOKED;
        }
        return now.isBefore(span.end()) ? Booking.State.LATE : Booking.State.MISSED;
    }
}
