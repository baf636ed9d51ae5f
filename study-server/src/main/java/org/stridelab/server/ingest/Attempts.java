package org.stridelab.server.ingest;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;

/** The attempts' table. A row changes only under its session's lock. */
@Component
record Attempts(Sql sql, Clock clock, Ages ages) {
    private static final String SELECT =
            "select session_id, opening, closing, status, late, events from attempt where ";

    private static final int OPENINGS_KEPT = 1500;

    /** Each chunk needs its attempt's opening, which never changes and takes longer to read than the chunk to store. */
    private static final ConcurrentLruCache<String, TrialOpening> OPENINGS =
            new ConcurrentLruCache<>(OPENINGS_KEPT, json -> Messages.read(json, TrialOpening.class));

    Optional<Attempt> find(UUID id) {
        return select("id = ?", id).stream().findFirst();
    }

    /** The highest number first. */
    List<Attempt> at(UUID session, int step) {
        return select("session_id = ? and step = ? order by number desc", session, step);
    }

    List<Attempt> of(UUID session) {
        return select("session_id = ?", session);
    }

    void add(UUID session, Step.Trial trial, TrialOpening opening, int number) {
        sql.update(
                "insert into attempt (id, session_id, step, number, trial, opening, status, late, frames, opened_at, heard_at)"
                        + " values (?, ?, ?, ?, ?, ?, ?, false, 0, ?, ?)",
                opening.attempt(),
                session,
                opening.step(),
                number,
                Messages.toText(trial),
                Messages.toText(opening),
                AttemptStatus.RUNNING,
                clock.instant(),
                ages.now());
    }

    /** Frees its number for an earlier attempt that a resent journal brings. */
    void moveUp(UUID id) {
        sql.update("update attempt set number = number + 1 where id = ?", id);
    }

    void received(UUID id, int frames, int events) {
        sql.update(
                "update attempt set frames = frames + ?, events = events + ?, heard_at = ? where id = ?",
                frames,
                events,
                ages.now(),
                id);
    }

    void close(TrialClosing closing, String status, boolean late) {
        sql.update(
                "update attempt set closing = ?, status = ?, late = ? where id = ?",
                Messages.toText(closing),
                status,
                late,
                closing.attempt());
    }

    private List<Attempt> select(String which, Object... parameters) {
        return sql.list(
                row -> new Attempt(
                        row.getObject(1, UUID.class),
                        OPENINGS.get(row.getString(2)),
                        row.getString(3) == null ? null : Messages.read(row.getString(3), TrialClosing.class),
                        row.getString(4),
                        row.getBoolean(5),
                        row.getInt(6)),
                SELECT + which,
                parameters);
    }
}
