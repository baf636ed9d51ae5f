package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.participants.Withdrawal;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** The line between a running session and the experimenter: live state comes in, and numbered commands go out. */
@Service
public record Heartbeats(
        SessionRepository repository,
        Resumptions resumptions,
        Sql sql,
        Clock clock,
        Installation installation,
        Ages ages) {
    /** A station beats twice a second; after this long without a sign, it is taken as gone. */
    public static final Duration SILENCE = Duration.ofSeconds(10);

    private static final int MAX_COMMANDS = 1_000_000;

    /** Takes no lock and waits for no disk, so that it is answered at once also while a backlog is being stored. */
    public HeartbeatReply hear(Heartbeat heartbeat) {
        UUID session = heartbeat.session();
        // A session that this server does not know is not taken from the station, which may be all that has it.
        StudySession known = session == null ? null : repository.find(session).orElse(null);
        if (session == null
                || known == null
                || !known.station().equals(heartbeat.station().id())) {
            return reply(known != null, List.of(), null, null);
        }
        Progress progress = heartbeat.progress();
        if (!known.isFinished()) {
            notePulse(session, heartbeat.live(), progress);
        }
        if (heartbeat.lastCommand() > known.lastCommand() && heartbeat.lastCommand() < MAX_COMMANDS) {
            // A restore has lost commands, and the station would pass over new ones with their numbers.
            repository.raiseLastCommand(session, heartbeat.lastCommand());
        }
        // A finished session's station still hears the skip that finished it.
        List<Command> commands =
                known.lastCommand() > heartbeat.lastCommand() ? commands(session, heartbeat.lastCommand()) : List.of();
        if (progress == null || !progress.awaitsBrowser()) {
            return reply(known.isFinished(), commands, null, null);
        }
        return reply(
                known.isFinished(),
                commands,
                known.nextStep() > progress.step() ? known.nextStep() - 1 : null,
                new HeartbeatReply.Answered(progress.step(), resumptions.answersAt(session, progress.step())));
    }

    private HeartbeatReply reply(
            boolean released,
            List<Command> commands,
            @Nullable Integer handedIn,
            HeartbeatReply.@Nullable Answered answered) {
        return new HeartbeatReply(
                clock.instant(), released, commands, null, handedIn, answered, installation.restoreName(), List.of());
    }

    private void notePulse(UUID session, @Nullable LiveState live, @Nullable Progress progress) {
        sql.update(
                Database.MAY_BE_LOST
                        + "update session_pulse set heard_at = ?, live = ?, progress = ? where session_id = ?",
                ages.now(),
                live == null ? null : Messages.toText(live),
                progress == null ? null : Messages.toText(progress),
                session);
    }

    private List<Command> commands(UUID session, int after) {
        return sql.list(Command.class, """
                select number, kind, step from session_command where session_id = ? and number > ? order by number
                """, session, after);
    }

    public Command give(UUID session, Command.Kind kind) {
        return sql.inTransaction(() -> give(repository.lock(session).id(), kind, null));
    }

    Command give(UUID locked, Command.Kind kind, @Nullable Integer step) {
        StudySession session = repository.get(locked);
        if (session.isFinished()) {
            throw Refusal.conflict("The session is finished.");
        }
        Command command = new Command(session.lastCommand() + 1, kind, step);
        repository.raiseLastCommand(locked, command.number());
        sql.update("""
                insert into session_command (session_id, number, kind, step, given_at) values (?, ?, ?, ?, ?)
                """, locked, command.number(), kind.name(), step, clock.instant());
        return command;
    }

    @EventListener
    void stopTheSessionOf(Withdrawal withdrawal) {
        repository.lockAllOf(withdrawal.participant()).stream()
                .filter(session -> !session.isFinished())
                .forEach(session -> give(session.id(), Command.Kind.STOP));
    }
}
