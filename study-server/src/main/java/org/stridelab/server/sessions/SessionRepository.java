package org.stridelab.server.sessions;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** Sessions' rows. Whatever changes a session or adds to it locks its row first. */
@Component
class SessionRepository {
    static final String REPEAT = "repeat";
    static final String SKIP = "skip";
    private static final int PLANS_KEPT = 32;

    /** A plan never changes, and a live page needs its own twice a second. */
    private final ConcurrentLruCache<UUID, SessionPlan> plans = new ConcurrentLruCache<>(PLANS_KEPT, this::readPlan);

    private final Sql sql;
    private final Ages ages;

    SessionRepository(Sql sql, Ages ages) {
        this.sql = sql;
        this.ages = ages;
    }

    SessionPlan plan(UUID id) {
        return plans.get(id);
    }

    Optional<StudySession> find(UUID id) {
        return where("id = ?", id).stream().findFirst();
    }

    /** Of a session that is locked. */
    StudySession get(UUID id) {
        return find(id).orElseThrow();
    }

    StudySession lock(UUID id) {
        sql.requireTransaction();
        StudySession session = where("id = ? for update", id).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This server has no session " + id + "."));
        expectChange(session);
        return session;
    }

    /** From the first. */
    List<StudySession> lockAllOf(UUID participant) {
        sql.requireTransaction();
        return where("participant_id = ? order by number for update", participant);
    }

    /** Copies of a finished session hold until this is called. */
    void expectChange(StudySession session) {
        if (session.isFinished()) {
            sql.update("update study_session set revision = revision + 1 where id = ?", session.id());
        }
    }

    StudySession add(SessionPlan plan, boolean last, UUID participant, StationIdentity station, Instant at) {
        UUID id = plan.session();
        int steps = plan.steps().size();
        sql.update(
                """
                insert into study_session (id, participant_id, number, is_last, protocol_version, step_count,
                    station_id, station_name, started_at, next_step, last_command) values (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)
                """,
                id,
                participant,
                plan.number(),
                last,
                plan.protocolVersion(),
                steps,
                station.id(),
                station.name(),
                at);
        sql.update("insert into session_plan (session_id, plan) values (?, ?)", id, Messages.toText(plan));
        sql.update("insert into session_pulse (session_id, heard_at) values (?, ?)", id, ages.stampOf(at));
        return get(id);
    }

    void handTo(UUID id, StationIdentity station) {
        String update = "update study_session set station_id = ?, station_name = ? where id = ?";
        sql.update(update, station.id(), station.name(), id);
    }

    /** Goes on to at least this step, passes over those that are skipped, and ends when none is left and no repeat is. */
    void advance(UUID id, int least, Instant at) {
        StudySession session = get(id);
        StepOverrides standing = overrides(id);
        int next = Math.max(least, session.nextStep());
        while (standing.skipped().contains(next)) {
            next++;
        }
        sql.update("update study_session set next_step = ? where id = ?", next, id);
        if (next == session.stepCount() && standing.repeats().isEmpty() && !session.isFinished()) {
            long aheadMs = ages.setBack().toMillis();
            sql.update("update study_session set finished_at = ?, finished_ahead_ms = ? where id = ?", at, aheadMs, id);
        }
    }

    /** Widens its times to hold a moment at which a resent journal shows it running. */
    void wasRunningAt(UUID id, Instant at) {
        if (sql.update("update study_session set started_at = ? where id = ? and started_at > ?", at, id, at) == 0) {
            sql.update("update study_session set finished_at = ? where id = ? and finished_at < ?", at, id, at);
        }
    }

    void reopen(UUID id) {
        sql.update("update study_session set finished_at = null where id = ?", id);
    }

    /** It never goes down. */
    void raiseLastCommand(UUID id, int number) {
        sql.update("update study_session set last_command = ? where id = ? and last_command < ?", number, id, number);
    }

    StepOverrides overrides(UUID session) {
        StepOverrides overrides = new StepOverrides(new ArrayList<>(), new ArrayList<>());
        sql.statement("select step, kind from step_order where session_id = ? order by step", session)
                .query(row -> {
                    (row.getString("kind").equals(REPEAT) ? overrides.repeats() : overrides.skipped())
                            .add(row.getInt("step"));
                });
        return overrides;
    }

    void repeated(UUID session, int step) {
        sql.update("delete from step_order where session_id = ? and step = ? and kind = ?", session, step, REPEAT);
    }

    boolean hasChoice(UUID session, int step) {
        return sql.exists("select 1 from attempt_choice where session_id = ? and step = ?", session, step);
    }

    void forgetChoice(UUID session, int step) {
        sql.update("delete from attempt_choice where session_id = ? and step = ?", session, step);
    }

    /** {@code kind} is {@link #REPEAT} or {@link #SKIP}. */
    void override(UUID session, int step, String kind) {
        sql.update("delete from step_order where session_id = ? and step = ?", session, step);
        sql.update("insert into step_order (session_id, step, kind) values (?, ?, ?)", session, step, kind);
    }

    void delete(UUID id) {
        sql.update("delete from session_command where session_id = ?", id);
        sql.update("delete from session_pulse where session_id = ?", id);
        sql.update("delete from session_plan where session_id = ?", id);
        sql.update("delete from session_holder where session_id = ?", id);
        sql.update("delete from study_session where id = ?", id);
    }

    private SessionPlan readPlan(UUID session) {
        String query = "select plan from session_plan where session_id = ?";
        return Messages.read(sql.find(String.class, query, session).orElseThrow(), SessionPlan.class);
    }

    private List<StudySession> where(String condition, UUID id) {
        return sql.list(SessionRepository::read, "select * from study_session where " + condition, id);
    }

    private static StudySession read(ResultSet row) throws SQLException {
        return new StudySession(
                row.getObject("id", UUID.class),
                row.getInt("protocol_version"),
                row.getInt("step_count"),
                row.getInt("next_step"),
                row.getObject("station_id", UUID.class),
                row.getString("station_name"),
                row.getInt("last_command"),
                Sql.instant(row, "started_at"),
                row.getObject("finished_at") != null);
    }
}
