package org.stridelab.server.results;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.measures.TrialLayout;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.server.ingest.AttemptStatus;
import org.stridelab.server.ingest.ChunkStore;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;

/** The latest sessions and trials of a cohort, for the page that watches them arrive. */
@Service
public record RecentActivity(Sql sql, AttemptQuery attempts, ChunkStore chunks, SessionSummaries summaries, Ages ages) {
    /** {@code live} is there only while a trial runs and its station is heard. */
    public record SessionLine(
            String participant,
            int number,
            String station,
            Instant startedAt,
            int stepsDone,
            int steps,
            String status,
            @Nullable LiveState live) {}

    /** An attempt in a list. */
    public record TrialLine(CohortData.Attempt attempt, String status, TrialSummary summary, String replayNote) {}

    static final int MAX_TRIALS = 40;

    private static final int MAX_SESSIONS = 50;
    private static final int FILLED_UP_TO = 5;

    private static final TrialSummary UNMEASURED =
            TrialSummary.unmeasured(TrialLayout.of(Catalogue.builtIn(), TrialSetup.of(Settings.NONE, "", 0)));

    /** The unfinished ones; if they are few, the latest that ended too.  */
    List<SessionLine> sessions(String study, Cohort cohort) {
        List<SessionLine> lines = sql.list(this::sessionLine, """
                        select p.code, p.withdrawn_at, p.left_as, s.number, s.station_name, s.started_at, s.finished_at, s.next_step, s.step_count,
                               u.heard_at, u.live
                        from participant p
                        join study_session s on s.participant_id = p.id
                        join session_pulse u on u.session_id = s.id
                        where p.study_id = ? and p.cohort = ?
                        order by case when s.finished_at is null and p.withdrawn_at is null then 0 else 1 end, s.started_at desc
                        limit ?
                        """, study, cohort.label(), MAX_SESSIONS);
        long open = lines.stream()
                .filter(line -> !line.status().matches("finished|withdrawn|excluded"))
                .count();
        return lines.stream().limit(Math.max(open, FILLED_UP_TO)).toList();
    }

    List<TrialLine> trials(String study, Cohort cohort) {
        return lines(attempts.latest(study, cohort, MAX_TRIALS), true);
    }

    List<TrialLine> trials(Participant participant) {
        return lines(attempts.of(participant), true);
    }

    /** A session's attempts in the order of its steps. Measures take far longer to read than the rest. */
    public List<TrialLine> trials(UUID session, boolean withMeasures) {
        return lines(attempts.of(session), withMeasures);
    }

    private SessionLine sessionLine(ResultSet row) throws SQLException {
        boolean heard = AttemptQuery.isRecent(row, "heard_at", ages);
        String status = heard ? "running" : "interrupted";
        if (row.getObject("withdrawn_at") != null) {
            status = "EXCLUDED".equals(row.getString("left_as")) ? "excluded" : "withdrawn";
        } else if (row.getObject("finished_at") != null) {
            status = "finished";
        } else if (!heard && row.getInt("next_step") == row.getInt("step_count")) {
            status = "reopened";
        }
        String live = row.getString("live");
        return new SessionLine(
                row.getString("code"),
                row.getInt("number"),
                row.getString("station_name"),
                Sql.instant(row, "started_at"),
                row.getInt("next_step"),
                row.getInt("step_count"),
                status,
                live != null && status.equals("running") ? Messages.read(live, LiveState.class) : null);
    }

    private List<TrialLine> lines(List<AttemptQuery.Row> rows, boolean withMeasures) {
        Map<UUID, TrialSummary> measured = withMeasures ? summaries.measuresOf(rows) : Map.of();
        return rows.stream()
                .map(row -> new TrialLine(
                        row.attempt(),
                        statusOf(row),
                        measured.getOrDefault(row.attempt().opening().attempt(), UNMEASURED),
                        row.replayNote()))
                .toList();
    }

    private String statusOf(AttemptQuery.Row row) {
        String status = row.attempt().status();
        TrialClosing closing = row.closing();
        if (status.equals(AttemptStatus.WAITING) && closing != null) {
            List<Integer> missing = chunks.missing(closing);
            status += missing.size() == 1 ? " for chunk " + missing.get(0) : " for " + missing.size() + " chunks";
        }
        return status;
    }
}
