package org.stridelab.runtime.techniques.grab;

import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.MovableBody;
import org.stridelab.runtime.locomotion.Move;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;
import org.stridelab.runtime.scene.Words;

/** The world follows the hand that gripped last. In the two-handed form, both together also turn and scale it. */
public final class GrabMove implements Technique {
    /** Hands that are nearer than this give no direction and no proportion. */
    private static final double MIN_APART_M = 0.05;

    private record Options(double moveFactor, double maxSpeedMps, boolean vertical) {}

    private record Both(boolean rotate, boolean scale, double minScale, double maxScale) {}

    private final Grip left = new Grip(Device.LEFT_HAND);
    private final Grip right = new Grip(Device.RIGHT_HAND);

    private final Options options;
    private final Both both;
    private final boolean twoHanded;
    private final Vector3d pull = new Vector3d();
    private final Vector3d line = new Vector3d();
    private final Vector3d lineBefore = new Vector3d();

    /** The scale times the hands' distance, as both began to grip. */
    private double spanM;

    private boolean hanging;

    public GrabMove(Settings settings, boolean twoHanded) {
        this.twoHanded = twoHanded;
        options = settings.as("grab-move", Options.class);
        both = settings.as("two-handed-grab", Both.class);
    }

    @Override
    public void step(Tick tick) {
        InputFrame input = tick.input();
        BodyView body = tick.body();

        boolean busy = tick.isHolding(Device.LEFT_HAND) || tick.isHolding(Device.RIGHT_HAND);
        // A real grip closes slowly, and would pull the body away before it has the thing.
        left.update(input, busy || tick.isNearThing(body.toWorld(input.position(Device.LEFT_HAND, pull))));
        right.update(input, busy || tick.isNearThing(body.toWorld(input.position(Device.RIGHT_HAND, pull))));
        boolean gripping = left.ticks() > 0 || right.ticks() > 0;
        hanging = options.vertical() && gripping;
        // What the hands work on is as large for everybody.
        boolean shrinks = tick.wantsStandstill() && body.scale() != 1;
        if (!gripping && !shrinks) {
            return;
        }
        tick.prepare();
        if (shrinks) {
            tick.apply(shrinking -> shrinking.setScale(1));
            tick.apply(MovableBody::markCut);
            rearm();
        } else if (twoHanded && left.ticks() > 0 && right.ticks() > 0) {
            pullWithBoth(tick);
        } else {
            Grip newest = newest();
            queuePull(newest.previous().sub(newest.position(), pull), tick);
        }
    }

    @Override
    public void rearm() {
        left.rearm();
        right.rearm();
    }

    @Override
    public void halt() {
        hanging = false;
    }

    @Override
    public boolean suspendsGravity() {
        return hanging;
    }

    @Override
    public boolean readsAims() {
        return false;
    }

    @Override
    public boolean flies() {
        return options.vertical();
    }

    @Override
    public String instructions(Words words) {
        return twoHanded
                ? Words.lines(
                        words.say("technique.two-handed-grab"),
                        words.sayIf(both.rotate(), "technique.two-handed-grab-rotate"),
                        words.sayIf(both.scale(), "technique.two-handed-grab-scale"))
                : words.say("technique.grab-move");
    }

    private Grip newest() {
        return left.ticks() > 0 && (right.ticks() == 0 || left.ticks() < right.ticks()) ? left : right;
    }

    private void pullWithBoth(Tick tick) {
        BodyView body = tick.body();
        double apartM = Math.max(
                MIN_APART_M, right.position().sub(left.position(), line).length());
        right.previous().sub(left.previous(), lineBefore);
        if (Math.min(left.ticks(), right.ticks()) == 1) {
            spanM = body.scale() * apartM;
            return;
        }
        queuePull(
                left.previous()
                        .add(right.previous(), pull)
                        .sub(left.position())
                        .sub(right.position())
                        .div(2),
                tick);
        if (both.rotate()
                && Math.min(Vector2d.length(line.x, line.z), Vector2d.length(lineBefore.x, lineBefore.z))
                        > MIN_APART_M) {
            double turnedRad = Rotations.yawOf(line.x, line.z) - Rotations.yawOf(lineBefore.x, lineBefore.z);
            tick.apply(Move.turning(-Math.IEEEremainder(turnedRad, 2 * Math.PI)));
        }
        if (both.scale() && !tick.wantsStandstill()) {
            double scale = Math.max(both.minScale(), Math.min(both.maxScale(), spanM / apartM));
            tick.apply(growing -> growing.setScale(scale));
        }
    }

    private void queuePull(Vector3d tracked, Tick tick) {
        BodyView body = tick.body();
        tracked.y = options.vertical() ? tracked.y : 0;
        body.orientation().transform(tracked).mul(options.moveFactor() * body.scale() * Ticks.PER_SECOND);
        if (options.maxSpeedMps() > 0 && tracked.length() > options.maxSpeedMps()) {
            tracked.normalize(options.maxSpeedMps());
        }
        tick.apply(Move.at(tracked));
    }
}
