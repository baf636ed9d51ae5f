package org.stridelab.runtime.locomotion;

import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Rotations;

/** The world follows the hand that gripped last. In the two-handed form, both together also turn and scale it. */
final class GrabMove implements LocomotionProvider {
    /** Hands that are nearer than this give no direction and no proportion. */
    private static final double LEAST_APART_M = 0.05;

    private final Grip left = new Grip(Device.LEFT_HAND);
    private final Grip right = new Grip(Device.RIGHT_HAND);

    private final double moveFactor;
    private final double maxSpeedMps;
    private final boolean vertical;
    private final boolean twoHanded;
    private final boolean rotates;
    private final boolean scales;
    private final double minScale;
    private final double maxScale;
    private final Vector3d pull = new Vector3d();
    private final Vector3d line = new Vector3d();
    private final Vector3d lineBefore = new Vector3d();

    /** The scale times the hands' distance, as both began to grip. */
    private double spanM;

    private boolean hanging;

    GrabMove(Settings settings, boolean twoHanded) {
        this.twoHanded = twoHanded;

        moveFactor = settings.number("grab-move.moveFactor");
        maxSpeedMps = settings.number("grab-move.maxSpeedMps");
        vertical = settings.flag("grab-move.vertical");
        rotates = settings.flag("two-handed-grab.rotate");
        scales = settings.flag("two-handed-grab.scale");
        minScale = settings.number("two-handed-grab.minScale");
        maxScale = settings.number("two-handed-grab.maxScale");
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        Surroundings around = body.surroundings();
        boolean busy = around.isHolding(Device.LEFT_HAND) || around.isHolding(Device.RIGHT_HAND);
        // A real grip closes slowly, and would pull the body away before it has the T.
        left.update(input, busy || around.isNearThing(body.toWorld(input.position(Device.LEFT_HAND, pull))));
        right.update(input, busy || around.isNearThing(body.toWorld(input.position(Device.RIGHT_HAND, pull))));
        boolean gripping = left.ticks() > 0 || right.ticks() > 0;
        hanging = vertical && gripping;
        // The T is as large for everybody.
        boolean shrinks = around.isDocking() && body.scale() != 1;
        if (!gripping && !shrinks) {
            mediator.tryEnd(this);
            return;
        }
        mediator.tryStart(this);
        if (shrinks) {
            mediator.tryQueue(this, new BodyTransformation.Scale(1));
            mediator.tryQueue(this, MovableBody::markCut);
            rearm();
        } else if (twoHanded && left.ticks() > 0 && right.ticks() > 0) {
            pullWithBoth(body, mediator);
        } else {
            Grip newest = newest();
            queuePull(newest.previous().sub(newest.position(), pull), body, mediator);
        }
    }

    @Override
    public void rearm() {
        left.rearm();
        right.rearm();
    }

    @Override
    public void halt() {
        rearm();
        hanging = false;
    }

    @Override
    public boolean suspendsGravity() {
        return hanging;
    }

    private Grip newest() {
        return left.ticks() > 0 && (right.ticks() == 0 || left.ticks() < right.ticks()) ? left : right;
    }

    private void pullWithBoth(MovableBody body, LocomotionMediator mediator) {
        double apartM = Math.max(
                LEAST_APART_M, right.position().sub(left.position(), line).length());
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
                body,
                mediator);
        if (rotates
                && Math.min(Vector2d.length(line.x, line.z), Vector2d.length(lineBefore.x, lineBefore.z))
                        > LEAST_APART_M) {
            double turnedRad = Rotations.yawOf(line.x, line.z) - Rotations.yawOf(lineBefore.x, lineBefore.z);
            mediator.tryQueue(this, new BodyTransformation.YawRotation(-Math.IEEEremainder(turnedRad, 2 * Math.PI)));
        }
        if (scales && !body.surroundings().isDocking()) {
            mediator.tryQueue(
                    this, new BodyTransformation.Scale(Math.max(minScale, Math.min(maxScale, spanM / apartM))));
        }
    }

    private void queuePull(Vector3d tracked, MovableBody body, LocomotionMediator mediator) {
        tracked.y = vertical ? tracked.y : 0;
        body.orientation().transform(tracked).mul(moveFactor * body.scale() * Ticks.PER_SECOND);
        if (maxSpeedMps > 0 && tracked.length() > maxSpeedMps) {
            tracked.normalize(maxSpeedMps);
        }
        mediator.tryQueue(this, BodyTransformation.OriginMovement.ofOneTick(tracked));
    }
}
