package org.stridelab.server.sessions;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Archiving;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** Reads how sessions stand, without locking them. */
@Component
public record SessionStates(Sql sql, Ages ages) {
    /** A session's pulse stays fresh for a while after it has stopped, but a paired station says so at once. */
    private static final String SELECT = """
            select s.id, s.number, s.is_last, s.protocol_version, s.next_step, s.station_id, s.station_name, s.started_at,
                   s.finished_at, s.finished_ahead_ms, l.heard_at, l.live, l.progress,
                   (u.heard_at is null or u.heard_at < l.heard_at or u.session_id = s.id) as attended
            from study_session s
            join session_pulse l on l.session_id = s.id
            left join station_pulse u on u.station_id = s.station_id
            """;

    /** From the first. */
    public List<SessionState> of(Participant participant) {
        return sql.list(this::read, SELECT + "where s.participant_id = ? order by s.number", participant.id());
    }

    @EventListener
    void refuseWhileOneRuns(Archiving archiving) {
        String unfinished =
                "join participant p on p.id = s.participant_id where p.study_id = ? and s.finished_at is null";
        sql.list(this::read, SELECT + unfinished, archiving.study()).stream()
                .filter(SessionState::running)
                .findFirst()
                .ifPresent(session -> {
                    throw Refusal.conflict("A session is running on " + Wording.quote(session.stationName())
                            + ". Archive the study when it has ended.");
                });
    }

    SessionState of(UUID session) {
        return sql.find(this::read, SELECT + "where s.id = ?", session).orElseThrow();
    }

    private SessionState read(ResultSet row) throws SQLException {
        OffsetDateTime finishedAt = row.getObject("finished_at", OffsetDateTime.class);
        OffsetDateTime heardAt = row.getObject("heard_at", OffsetDateTime.class);
        boolean running =
                finishedAt == null && row.getBoolean("attended") && ages.isWithin(Heartbeats.SILENCE, heardAt);
        String live = row.getString("live");
        String progress = row.getString("progress");
        return new SessionState(
                row.getObject("id", UUID.class),
                row.getInt("number"),
                row.getBoolean("is_last"),
                row.getInt("protocol_version"),
                row.getInt("next_step"),
                row.getObject("station_id", UUID.class),
                row.getString("station_name"),
                Sql.instant(row, "started_at"),
                finishedAt == null
                        ? null
                        : ages.timeOfDay(finishedAt.plus(Duration.ofMillis(row.getLong("finished_ahead_ms")))),
                ages.timeOfDay(heardAt),
                running,
                live != null && running ? Messages.read(live, LiveState.class) : null,
                progress == null ? null : Messages.read(progress, Progress.class));
    }
}
