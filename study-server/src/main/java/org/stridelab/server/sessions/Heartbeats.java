package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.server.participants.Withdrawal;

/** The line between a running session and the experimenter: live state comes in, and numbered commands go out. */
@Service
public class Heartbeats {
    /** A station beats every second; after this long without a sign, it is taken as gone. */
    public static final Duration SILENCE = Duration.ofSeconds(10);

    private final SessionRepository repository;
    private final Sessions sessions;
    private final JdbcClient jdbc;
    private final Clock clock;

    Heartbeats(SessionRepository repository, Sessions sessions, JdbcClient jdbc, Clock clock) {
        this.repository = repository;
        this.sessions = sessions;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Takes no lock and waits for no disk, so that it is answered at once also while a backlog is being stored. */
    public HeartbeatReply hear(Heartbeat heartbeat) {
        UUID session = heartbeat.session();
        if (session == null) {
            return new HeartbeatReply(clock.instant(), false, List.of());
        }
        // A session that this server does not know is not taken from the station, which may be all that has it.
        boolean released = repository
                .findById(session)
                .filter(known -> known.isFinished()
                        || !known.isHeldBy(heartbeat.station().id()))
                .isPresent();
        if (released) {
            return new HeartbeatReply(clock.instant(), true, List.of());
        }
        LiveState live = heartbeat.live();
        jdbc.sql("update session_pulse set heard_at = :now, live = :live where session_id = :session")
                .param("now", OffsetDateTime.now(clock))
                .param("live", live == null ? null : Messages.toText(live))
                .param("session", session)
                .update();
        List<Command> commands = jdbc.sql(
                        "select number, kind from session_command where session_id = ? and number > ? order by number")
                .params(session, heartbeat.lastCommand())
                .query((row, index) -> new Command(row.getInt("number"), Command.Kind.valueOf(row.getString("kind"))))
                .list();
        return new HeartbeatReply(clock.instant(), false, commands);
    }

    @Transactional
    public Command give(UUID session, Command.Kind kind) {
        Command command = new Command(sessions.locked(session).nextCommandNumber(), kind);
        jdbc.sql("insert into session_command (session_id, number, kind, given_at) values (?, ?, ?, ?)")
                .params(session, command.number(), kind.name(), OffsetDateTime.now(clock))
                .update();
        return command;
    }

    @EventListener
    void stopTheSessionOf(Withdrawal withdrawal) {
        repository
                .findLockedByParticipantIdAndNumber(withdrawal.participant(), Sessions.FIRST)
                .filter(session -> !session.isFinished())
                .ifPresent(session -> give(session.id(), Command.Kind.STOP));
    }
}
