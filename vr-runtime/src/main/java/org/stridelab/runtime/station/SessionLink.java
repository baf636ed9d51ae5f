package org.stridelab.runtime.station;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.trial.LiveTrial;

/** What the heartbeat's thread and the frame loop tell each other about the running session. */
final class SessionLink {
    private static final long MOST_SILENCE_NANOS = 30_000_000_000L;

    private final UUID session;
    private volatile long heardAtNanos = System.nanoTime();
    private volatile int lastCommand;
    private volatile boolean paused;
    private volatile boolean stopped;
    private volatile boolean released;
    private volatile @Nullable LiveState live;

    SessionLink(Handover handover) {
        session = handover.plan().session();
        lastCommand = handover.lastCommand();
    }

    Heartbeat heartbeat(StationIdentity station) {
        return new Heartbeat(station, session, lastCommand, live);
    }

    synchronized void obey(HeartbeatReply reply) {
        heardAtNanos = System.nanoTime();
        released = released || reply.released();
        for (Command command : reply.commands()) {
            if (command.number() > lastCommand) {
                lastCommand = command.number();
                switch (command.kind()) {
                    case PAUSE -> paused = true;
                    case RESUME -> paused = false;
                    case STOP -> stopped = true;
                    case REPEAT, SKIP, UNKNOWN -> {}
                }
            }
        }
    }

    /** No command can come any more. A running trial may finish, but a paused one would wait for ever. */
    synchronized void cutOff() {
        released = true;
        stopped = stopped || paused;
    }

    void show(@Nullable LiveState state) {
        live = state;
    }

    /** With the server gone, nobody could end the experimenter's pause, so it becomes the participant's. */
    synchronized void handPauseOverIfUnheard(LiveTrial trial, long nowNanos) {
        if (paused && nowNanos - heardAtNanos > MOST_SILENCE_NANOS) {
            paused = false;
            trial.pause(LiveTrial.PARTICIPANT);
        }
    }

    /** Passes the experimenter's wishes on to a trial. A released station lets its trial finish. */
    void steer(LiveTrial trial) {
        if (stopped) {
            trial.stop(LiveTrial.EXPERIMENTER);
        } else if (paused) {
            trial.pause(LiveTrial.EXPERIMENTER);
        } else {
            trial.resume(LiveTrial.EXPERIMENTER);
        }
    }

    /** Whether no further step may be started. */
    boolean mustLeave() {
        return stopped || released;
    }

    boolean isStopped() {
        return stopped;
    }
}
