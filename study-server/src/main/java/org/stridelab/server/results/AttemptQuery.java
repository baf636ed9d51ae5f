package org.stridelab.server.results;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.analysis.export.Selection;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.server.ingest.AttemptStatus;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.queries.GivenIds;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Heartbeats;
import org.stridelab.server.time.Ages;

/** Reads a cohort's attempts, and works out each one's status and whether it counts. */
@Component
record AttemptQuery(Sql sql, Ages ages) {
    /** An attempt as exported, with what only the console shows. */
    record Row(
            String study,
            UUID session,
            CohortData.Attempt attempt,
            int events,
            @Nullable TrialClosing closing,
            String replayNote) {}

    private static final String SELECT = """
            select p.study_id, a.session_id, p.code, p.withdrawn_at, s.number as session_number, s.protocol_version, u.heard_at as pulse_at, u.live,
                   a.number, a.trial, a.opening, a.closing, a.status, a.late, a.frames, a.events, a.heard_at, a.replay, a.replay_note, c.attempt_number as chosen,
                   exists (select 1 from attempt b
                           where b.session_id = a.session_id and b.step = a.step and b.number > a.number
                             and b.status = 'complete' and not b.late) as repeated
            from SESSIONS
            join participant p on p.id = s.participant_id
            join session_pulse u on u.session_id = s.id
            join attempt a on a.session_id = s.id
            left join attempt_choice c on c.session_id = a.session_id and c.step = a.step
            """;

    private static final String SESSIONS = "study_session s";

    List<Row> of(UUID[] sessions) {
        return run(GivenIds.in(SESSIONS, "s.id"), "order by p.number, s.number, a.step, a.number", (Object) sessions);
    }

    List<Row> of(Participant participant) {
        return run(SESSIONS, "where p.id = ? order by s.number, a.step, a.number", participant.id());
    }

    List<Row> of(UUID session) {
        return run(SESSIONS, "where s.id = ? order by a.step, a.number", session);
    }

    List<Row> latest(String study, Cohort cohort, int most) {
        UUID[] ids = sql.list(UUID.class, """
                select a.id from participant p join study_session s on s.participant_id = p.id join attempt a on a.session_id = s.id
                where p.study_id = ? and p.cohort = ? order by a.opened_at desc, a.step desc limit ?
                """, study, cohort.label(), most).toArray(UUID[]::new);
        return run(SESSIONS, "where a.id = any(?) order by a.opened_at desc, a.step desc", (Object) ids);
    }

    static boolean isRecent(ResultSet row, String column, Ages ages) throws SQLException {
        return ages.isWithin(Heartbeats.SILENCE, row.getObject(column, OffsetDateTime.class));
    }

    private List<Row> run(String sessions, String rest, Object... parameters) {
        Map<Settings, Settings> shared = new HashMap<>();
        return sql.list(row -> read(row, shared), SELECT.replace("SESSIONS", sessions) + rest, parameters);
    }

    /** Attempts share their settings, which would otherwise be most of their size. */
    private Row read(ResultSet row, Map<Settings, Settings> shared) throws SQLException {
        Step.Trial step = Messages.read(row.getString("trial"), Step.Trial.class);
        TrialOpening sent = Messages.read(row.getString("opening"), TrialOpening.class);
        Step.Trial trial = step.with(share(step.setup(), shared));
        TrialOpening opening = new TrialOpening(
                sent.attempt(),
                sent.station(),
                sent.step(),
                sent.startedAt(),
                sent.clockOffsetS(),
                sent.inputSource(),
                sent.simulationVersion(),
                share(sent.setup(), shared),
                sent.channels(),
                sent.equipment());
        String status = row.getString("status");
        if (status.equals(AttemptStatus.RUNNING) && !isAlive(row, opening.attempt())) {
            status = Outcome.INTERRUPTED.label();
        }
        boolean measured = status.equals(Outcome.COMPLETE.label()) && !trial.practice();
        Selection selection = measured
                ? Selection.of(
                        row.getInt("number"),
                        row.getBoolean("late"),
                        row.getBoolean("repeated"),
                        row.getObject("chosen", Integer.class))
                : Selection.USUAL;
        ReplayState replay = ReplayState.named(row.getString("replay"));
        boolean counted =
                measured && selection.counts() && replay.isBelieved() && row.getObject("withdrawn_at") == null;
        String closing = row.getString("closing");
        return new Row(
                row.getString("study_id"),
                row.getObject("session_id", UUID.class),
                new CohortData.Attempt(
                        new CohortData.Session(
                                row.getString("code"), row.getInt("session_number"), row.getInt("protocol_version")),
                        trial,
                        opening,
                        row.getInt("number"),
                        status,
                        selection,
                        counted,
                        !status.equals(AttemptStatus.WAITING)
                                && !status.equals(AttemptStatus.MISMATCH)
                                && replay != ReplayState.FAILED,
                        row.getInt("frames"),
                        replay),
                row.getInt("events"),
                closing == null ? null : Messages.read(closing, TrialClosing.class),
                row.getString("replay_note"));
    }

    private static TrialSetup share(TrialSetup setup, Map<Settings, Settings> shared) {
        return setup.with(shared.computeIfAbsent(setup.settings(), first -> first));
    }

    /** A paused trial sends no chunks, but the heartbeat still names it. */
    private boolean isAlive(ResultSet row, UUID attempt) throws SQLException {
        String live = row.getString("live");
        return isRecent(row, "heard_at", ages)
                || (live != null
                        && isRecent(row, "pulse_at", ages)
                        && Messages.read(live, LiveState.class).attempt().equals(attempt));
    }
}
