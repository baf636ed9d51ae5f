package org.stridelab.server.sessions;

import java.sql.Types;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.participants.Withdrawal;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;

/** The line between a running session and the experimenter: live state comes in, and numbered commands go out. */
@Service
public class Heartbeats {
    private record Standing(UUID holder, boolean isFinished, int nextStep, int lastCommand) {}

    /** A station beats twice a second; after this long without a sign, it is taken as gone. */
    public static final Duration SILENCE = Duration.ofSeconds(10);

    private static final int MAX_COMMANDS = 1_000_000;

    private final Installation installation;
    private final SessionRepository repository;
    private final Sessions sessions;
    private final Resumptions resumptions;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Ages ages;

    Heartbeats(
            SessionRepository repository,
            Sessions sessions,
            Resumptions resumptions,
            JdbcClient jdbc,
            Clock clock,
            Installation installation,
            Ages ages) {
        this.installation = installation;
        this.ages = ages;
        this.repository = repository;
        this.sessions = sessions;
        this.resumptions = resumptions;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Takes no lock and waits for no disk, so that it is answered at once also while a backlog is being stored. */
    public HeartbeatReply hear(Heartbeat heartbeat) {
        UUID session = heartbeat.session();
        // A session that this server does not know is not taken from the station, which may be all that has it.
        Standing known = session == null ? null : standingOf(session).orElse(null);
        if (session == null
                || known == null
                || !known.holder().equals(heartbeat.station().id())) {
            return reply(known != null, List.of(), null, null);
        }
        Progress progress = heartbeat.progress();
        if (!known.isFinished()) {
            notePulse(session, heartbeat.live(), progress);
        }
        if (heartbeat.lastCommand() > known.lastCommand() && heartbeat.lastCommand() < MAX_COMMANDS) {
            // A restore has lost commands, and the station would pass over new ones with their numbers.
            jdbc.sql("update study_session set last_command = ? where id = ? and last_command < ?")
                    .params(heartbeat.lastCommand(), session, heartbeat.lastCommand())
                    .update();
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
        jdbc.sql(Database.MAY_BE_LOST
                        + "update session_pulse set heard_at = ?, live = ?, progress = ? where session_id = ?")
                .param(ages.now())
                .param(live == null ? null : Messages.toText(live))
                .param(progress == null ? null : Messages.toText(progress))
                .param(session)
                .update();
    }

    /** Without JPA, which would take most of a heartbeat's time. */
    private Optional<Standing> standingOf(UUID session) {
        return jdbc.sql(
                        "select station_id, finished_at is not null, next_step, last_command from study_session where id = ?")
                .param(session)
                .query((row, index) ->
                        new Standing(row.getObject(1, UUID.class), row.getBoolean(2), row.getInt(3), row.getInt(4)))
                .optional();
    }

    private List<Command> commands(UUID session, int after) {
        return jdbc.sql(
                        "select number, kind, step from session_command where session_id = ? and number > ? order by number")
                .params(session, after)
                .query(Command.class)
                .list();
    }

    @Transactional
    public Command give(UUID session, Command.Kind kind) {
        return give(sessions.locked(session), kind, null);
    }

    Command give(StudySession locked, Command.Kind kind, @Nullable Integer step) {
        Command command = new Command(locked.nextCommandNumber(), kind, step);
        jdbc.sql(
                        "insert into session_command (session_id, number, kind, step, given_at) values (:session, :number, :kind, :step, :at)")
                .param("session", locked.id())
                .param("number", command.number())
                .param("kind", kind.name())
                .param("step", step, Types.INTEGER)
                .param("at", OffsetDateTime.now(clock))
                .update();
        return command;
    }

    @EventListener
    void stopTheSessionOf(Withdrawal withdrawal) {
        repository.findLockedByParticipantIdOrderByNumber(withdrawal.participant()).stream()
                .filter(session -> !session.isFinished())
                .forEach(session -> give(session.id(), Command.Kind.STOP));
    }
}
