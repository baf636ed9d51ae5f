package org.stridelab.runtime.session;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.protocols.wire.Resumption;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.protocols.world.Point;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Phases;
import org.stridelab.runtime.trial.Questions;

/** What the heartbeat's thread and the frame loop tell each other about the running session. */
public final class SessionControl {
    private final UUID session;
    private final long maxSilenceNanos;
    private final Resumption past;
    private final StepQueue stepQueue;
    private final AtomicLong frames = new AtomicLong();
    private long countedSinceNanos = System.nanoTime();
    private double framesPerSecond;

    // What the frame loop leaves for the heartbeat about the running trial.
    private volatile @Nullable LiveState live;
    private long liveDueTick;
    private volatile boolean head;
    private volatile boolean leftHand;
    private volatile boolean rightHand;
    private volatile boolean rating;
    private volatile double yaw;

    private volatile long heardAtNanos = System.nanoTime();
    private volatile int lastCommand;
    private volatile boolean paused;
    private volatile boolean stopped;
    private volatile boolean released;
    private volatile boolean awaitsBrowser;
    private volatile int handedIn = -1;
    private volatile HeartbeatReply.Answered answered = new HeartbeatReply.Answered(-1, Map.of());

    /** After {@code maxSilence} without an answer, the server is taken as gone. */
    public SessionControl(Handover handover, Duration maxSilence) {
        session = handover.plan().session();
        lastCommand = handover.lastCommand();
        maxSilenceNanos = maxSilence.toNanos();
        past = Objects.requireNonNullElse(handover.resumption(), Resumption.NONE);
        stepQueue = new StepQueue(handover.plan().steps().size(), handover.nextStep(), past);
    }

    public UUID session() {
        return session;
    }

    Resumption past() {
        return past;
    }

    StepQueue steps() {
        return stepQueue;
    }

    /** Whether a trial is running. */
    public boolean isLive() {
        return live != null;
    }

    void showLive(UUID attempt, Step.Trial step, LiveTrial trial, List<Point> places) {
        Phases phases = trial.view().phases();
        BodyView body = trial.view().body();
        head = trial.isTracked(Device.HEAD);
        leftHand = trial.view().gamepad() != null || trial.isTracked(Device.LEFT_HAND);
        rightHand = trial.view().gamepad() != null || trial.isTracked(Device.RIGHT_HAND);
        Questions.Open asked = trial.question();
        rating = trial.isRatingDue()
                || (asked != null && !asked.by().descriptor().sicknessStop().isEmpty());
        yaw = body.gazeYaw();
        frames.incrementAndGet();
        LiveState last = live;
        // A heartbeat reads it once a second, and making it in every frame was most of a frame's garbage.
        if (last != null && last.paused() == trial.isPaused() && trial.rig().ticks() < liveDueTick) {
            return;
        }
        liveDueTick = trial.rig().ticks() + Ticks.PER_SECOND / 4L;
        live = new LiveState(
                attempt,
                step.number(),
                phases.stage(),
                phases.clockS(),
                phases.figures(),
                body.speedMps(),
                body.groundPoint().x(),
                body.groundPoint().z(),
                trial.isPaused(),
                places);
    }

    void endLive() {
        live = null;
    }

    public Heartbeat heartbeat(StationIdentity station, @Nullable StationReport report, List<UUID> deleted) {
        LiveState now = live;
        Progress.Signal signal = signal();
        return new Heartbeat(
                station,
                session,
                lastCommand,
                now,
                report,
                new Progress(stepQueue.current(), paused, awaitsBrowser, now == null ? null : signal),
                deleted);
    }

    public synchronized void obey(HeartbeatReply reply) {
        heardAtNanos = System.nanoTime();
        handedIn = Math.max(handedIn, Objects.requireNonNullElse(reply.handedIn(), -1));
        answered = Objects.requireNonNullElse(reply.answered(), answered);
        for (Command command : reply.commands()) {
            if (command.number() > lastCommand) {
                lastCommand = command.number();
                int step = Objects.requireNonNullElse(command.step(), -1);
                switch (command.kind()) {
                    case PAUSE -> paused = true;
                    case RESUME -> paused = false;
                    case STOP -> stopped = true;
                    case REPEAT -> stepQueue.repeat(step);
                    case SKIP -> stepQueue.skip(step);
                }
            }
        }
        // Last, so that a session whose final step was skipped or handed in is seen as finished, and not as taken away.
        released = released || reply.released();
    }

    /** No command can come any more. A running trial may finish, but a paused one would wait for ever. */
    public synchronized void cutOff() {
        released = true;
        stopped = stopped || paused;
    }

    public synchronized void stop() {
        stopped = true;
    }

    boolean isServerGone(long nowNanos) {
        return nowNanos - heardAtNanos > maxSilenceNanos;
    }

    /** With the server gone, nobody could end the experimenter's pause, so it becomes the participant's. */
    synchronized void handPauseOverIfUnheard(LiveTrial trial, long nowNanos) {
        if (paused && isServerGone(nowNanos)) {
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

    void awaitBrowser(boolean awaiting) {
        awaitsBrowser = awaiting;
    }

    /** The last step that a browser has finished, as far as this station has heard; else -1. */
    int handedIn() {
        return handedIn;
    }

    /** By item, as far as this station has heard. */
    Map<String, String> answersInBrowser(int step) {
        HeartbeatReply.Answered heard = answered;
        return heard.step() == step ? heard.answers() : Map.of();
    }

    /** Whether no further step may be started. */
    boolean mustLeave() {
        return stopped || released;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Its frame rate is that since the last call, unless that was too short a time to tell. */
    private synchronized Progress.Signal signal() {
        long now = System.nanoTime();
        if (now - countedSinceNanos > 200_000_000) {
            framesPerSecond = frames.getAndSet(0) * 1e9 / (now - countedSinceNanos);
            countedSinceNanos = now;
        }
        return new Progress.Signal(
                head,
                leftHand,
                rightHand,
                (int) Math.round(framesPerSecond),
                (int) Math.round(Math.toDegrees(yaw)),
                rating);
    }
}
