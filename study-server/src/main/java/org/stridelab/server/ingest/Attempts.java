package org.stridelab.server.ingest;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** The attempts' table. A row changes only under its session's lock, but for the mark that a replay has begun. */
@Component
record Attempts(Sql sql, Clock clock, Ages ages) {
    private static final String SELECT =
            "select session_id, opening, closing, status, late, frames, events, bytes, replay from attempt where ";

    private static final int OPENINGS_KEPT = 1500;

    /** Each chunk needs its attempt's opening, which never changes and takes longer to read than the chunk to store. */
    private static final ConcurrentLruCache<String, TrialOpening> OPENINGS =
            new ConcurrentLruCache<>(OPENINGS_KEPT, json -> Messages.read(json, TrialOpening.class));

    Optional<Attempt> find(UUID id) {
        return select("id = ?", id).stream().findFirst();
    }

    Attempt require(UUID id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no attempt " + id + "."));
    }

    /** The highest number first. */
    List<Attempt> at(UUID session, int step) {
        return select("session_id = ? and step = ? order by number desc", session, step);
    }

    List<Attempt> of(UUID session) {
        return select("session_id = ?", session);
    }

    /** Of all attempts at these steps together. */
    Attempt.Size sizeAt(UUID session, int firstStep, int lastStep) {
        return sql.find(
                        row -> new Attempt.Size(row.getInt(1), row.getInt(2), row.getLong(3)),
                        "select sum(frames), sum(events), sum(bytes) from attempt where session_id = ? and step between ? and ?",
                        session,
                        firstStep,
                        lastStep)
                .orElseThrow();
    }

    void add(UUID session, Step.Trial trial, TrialOpening opening, int number, ReplayState replay) {
        sql.update(
                "insert into attempt (id, session_id, step, number, trial, opening, status, late, frames, opened_at, heard_at, replay)"
                        + " values (?, ?, ?, ?, ?, ?, ?, false, 0, ?, ?, ?)",
                opening.attempt(),
                session,
                opening.step(),
                number,
                Messages.toText(trial),
                Messages.toText(opening),
                AttemptStatus.RUNNING,
                clock.instant(),
                ages.now(),
                replay.label());
    }

    /** Frees its number for an earlier attempt that a resent journal brings. */
    void moveUp(UUID id) {
        sql.update("update attempt set number = number + 1 where id = ?", id);
    }

    void received(UUID id, Attempt.Size more) {
        sql.update(
                "update attempt set frames = frames + ?, events = events + ?, bytes = bytes + ?, heard_at = ? where id = ?",
                more.frames(),
                more.events(),
                more.bytes(),
                ages.now(),
                id);
    }

    /** For a visitor's that has changed, of which an earlier replay says nothing. */
    void replayAgain(UUID id) {
        sql.update(
                "update attempt set replay = 'pending', replay_note = '', replay_began_at = null where id = ?"
                        + " and (replay <> 'pending' or replay_began_at is not null)",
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
                        new Attempt.Size(row.getInt(6), row.getInt(7), row.getLong(8)),
                        ReplayState.named(row.getString(9))),
                SELECT + which,
                parameters);
    }
}
