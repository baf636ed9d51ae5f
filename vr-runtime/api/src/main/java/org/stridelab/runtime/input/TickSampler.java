package org.stridelab.runtime.input;

import java.util.Arrays;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;

/**
 * Turns samples that come at the display's rate into input frames at the simulation's. Poses are interpolated to each
 * tick's time, a press or a loss of tracking that fell between ticks is kept for the next, and ticks that were missed are caught up.
 */
public final class TickSampler {
    private static final double NANOS_PER_TICK = 1e9 / Ticks.PER_SECOND;
    /** Timestamps are rounded, so a sample this near to a tick is that tick's. */
    private static final long TOLERANCE_NANOS = 100_000;

    private final InputSample earlier = new InputSample();
    private final InputSample later = new InputSample();
    private final boolean[] latched = new boolean[ExtraInput.END];
    private final int[] stored = new int[ExtraInput.END];
    private final InputFrame lent = new InputFrame(stored);
    private final Quaterniond orientation = new Quaterniond();
    private long earlierNanos;
    private long laterNanos;
    private long originNanos;
    private long ticksSinceOrigin;
    private boolean running;
    private boolean continuous;

    public TickSampler() {
        for (Device device : Device.ALL) {
            stored[device.poseIndex() + 6] = Frame.quantise(1);
        }
    }

    /** Takes a sample; {@link #borrow} then gives the ticks up to its time. Times come from a monotonic clock. */
    public void offer(long nanos, InputSample sample) {
        if (!running) {
            running = true;
            continuous = false;
            originNanos = nanos;
            laterNanos = nanos;
            ticksSinceOrigin = 0;
            Arrays.fill(latched, false);
        }
        earlier.copyFrom(continuous ? later : sample);
        earlierNanos = laterNanos;
        later.copyFrom(sample);
        laterNanos = Math.max(nanos, laterNanos);
        continuous = true;
        for (int index = 0; index < Device.ALL.size(); index++) {
            Device device = Device.ALL.get(index);
            latched[device.trackedIndex()] |= !sample.isTracked(device);
        }
        for (int button = Channel.BUTTON_A.index(); button < Channel.INPUT_COUNT; button++) {
            latched[button] |= sample.value(button) != 0;
        }
        for (int button = ExtraInput.GAMEPAD_A.index(); button < ExtraInput.END; button++) {
            latched[button] |= sample.value(button) != 0;
        }
    }

    /** The next tick's frame, or null until a later sample has come. It holds only until the next is asked for. */
    public @Nullable InputFrame borrow() {
        long tickNanos = nextTickNanos();
        if (!running || tickNanos - laterNanos > TOLERANCE_NANOS) {
            return null;
        }
        ticksSinceOrigin++;
        double share = laterNanos - tickNanos <= TOLERANCE_NANOS
                ? 1
                : Math.max(0, (double) (tickNanos - earlierNanos) / (laterNanos - earlierNanos));
        for (int index = 0; index < Device.ALL.size(); index++) {
            storePose(Device.ALL.get(index), share);
        }
        // Blending a trigger would cross its threshold late on the way in and early on the way out.
        InputSample nearest = share < 0.5 ? earlier : later;
        for (int axis = Channel.LEFT_TRIGGER.index(); axis <= Channel.RIGHT_STICK_Y.index(); axis++) {
            stored[axis] = Frame.quantise(nearest.value(axis));
        }
        for (int button = Channel.BUTTON_A.index(); button < Channel.INPUT_COUNT; button++) {
            stored[button] = latched[button] || later.value(button) != 0 ? 1 : 0;
            latched[button] = false;
        }
        storeExtras(nearest, share);
        return lent;
    }

    /** The time, on the samples' clock, of the tick that {@link #borrow} gives next. */
    public long nextTickNanos() {
        return originNanos + Math.round(ticksSinceOrigin * NANOS_PER_TICK);
    }

    /** After a pause: the next sample is the next tick, and the time between is not caught up. */
    public void restart() {
        running = false;
    }

    /** After recentring: the next sample is in another space, and must not be blended with the last. */
    public void breakContinuity() {
        continuous = false;
    }

    private void storeExtras(InputSample nearest, double shareOfLater) {
        for (int i = Channel.INPUT_COUNT; i < ExtraInput.END; i++) {
            if (i < ExtraInput.GAMEPAD_LEFT_X.index()) {
                stored[i] = Frame.quantise(blend(earlier, i, 1 - shareOfLater, shareOfLater));
            } else if (i < ExtraInput.GAMEPAD_A.index()) {
                stored[i] = Frame.quantise(nearest.value(i));
            } else {
                stored[i] = Frame.quantise(latched[i] || later.value(i) != 0 ? 1 : 0);
                latched[i] = false;
            }
        }
    }

    private void storePose(Device device, double shareOfLater) {
        boolean tracked = later.isTracked(device) && !latched[device.trackedIndex()];
        latched[device.trackedIndex()] = false;
        stored[device.trackedIndex()] = tracked ? 1 : 0;
        if (!tracked) {
            return;
        }
        InputSample from = earlier.isTracked(device) ? earlier : later;
        int at = device.poseIndex();
        for (int i = at; i < at + 3; i++) {
            stored[i] = Frame.quantise(blend(from, i, 1 - shareOfLater, shareOfLater));
        }
        // q and -q are the same turn; staying on one side keeps the blend short and the channel smooth.
        double agreement = 0;
        double sameSideAsStored = 0;
        for (int i = at + 3; i < at + 7; i++) {
            agreement += from.value(i) * later.value(i);
            sameSideAsStored += stored[i] * later.value(i);
        }
        double side = sameSideAsStored < 0 ? -1 : 1;
        double ofFrom = side * Math.copySign(1 - shareOfLater, agreement);
        double ofLater = side * shareOfLater;
        orientation
                .set(
                        blend(from, at + 3, ofFrom, ofLater),
                        blend(from, at + 4, ofFrom, ofLater),
                        blend(from, at + 5, ofFrom, ofLater),
                        blend(from, at + 6, ofFrom, ofLater))
                .normalize();
        stored[at + 3] = Frame.quantise(orientation.x);
        stored[at + 4] = Frame.quantise(orientation.y);
        stored[at + 5] = Frame.quantise(orientation.z);
        stored[at + 6] = Frame.quantise(orientation.w);
    }

    private double blend(InputSample from, int channel, double ofFrom, double ofLater) {
        return from.value(channel) * ofFrom + later.value(channel) * ofLater;
    }
}
