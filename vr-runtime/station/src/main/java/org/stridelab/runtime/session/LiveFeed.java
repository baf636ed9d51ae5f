package org.stridelab.runtime.session;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Phases;

/** What the frame loop leaves for the heartbeat about the running trial. */
final class LiveFeed {
    private volatile @Nullable LiveState live;
    private volatile boolean head;
    private volatile boolean leftHand;
    private volatile boolean rightHand;
    private volatile boolean rating;
    private volatile double yaw;
    private final AtomicLong frames = new AtomicLong();

    private long countedSinceNanos = System.nanoTime();
    private double perSecond;

    void show(UUID attempt, Step.Trial step, LiveTrial trial) {
        Phases phases = trial.view().phases();
        BodyView body = trial.view().body();
        head = trial.isTracked(Device.HEAD);
        leftHand = trial.view().gamepad() != null || trial.isTracked(Device.LEFT_HAND);
        rightHand = trial.view().gamepad() != null || trial.isTracked(Device.RIGHT_HAND);
        rating = trial.isRatingDue();
        yaw = body.gazeYaw();
        frames.incrementAndGet();
        live = new LiveState(
                attempt,
                step.number(),
                phases.stage(),
                phases.clockS(),
                phases.figures(),
                body.speedMps(),
                body.groundPoint().x(),
                body.groundPoint().z(),
                trial.isPaused());
    }

    void clear() {
        live = null;
    }

    @Nullable
    LiveState live() {
        return live;
    }

    /** Its frame rate is that since the last call, unless that was too short a time to tell. */
    synchronized Progress.Signal signal() {
        long now = System.nanoTime();
        if (now - countedSinceNanos > 200_000_000) {
            perSecond = frames.getAndSet(0) * 1e9 / (now - countedSinceNanos);
            countedSinceNanos = now;
        }
        return new Progress.Signal(
                head, leftHand, rightHand, (int) Math.round(perSecond), (int) Math.round(Math.toDegrees(yaw)), rating);
    }
}
