package org.stridelab.runtime.locomotion;

import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/**
 * LaValle's cart: the tracking space is driven like a vehicle, and the head moves freely on it. Its seat and its
 * heading are where the head is, and looks, as the trial begins.
 */
final class Cart implements LocomotionProvider {
    private static final double PULLED = 0.5;

    /** A cart left slower than this stops, or it would creep off unnoticed during a docking. */
    private static final double CREEPING_MPS = 0.25;

    private final boolean cruises;
    private final double topSpeedMps;
    private final double cruiseStepMps;
    private final double turnStepRad;
    private final boolean strafes;
    private final boolean ownsRightStick;
    private final Stick sticks;
    private final Vector2d left = new Vector2d();
    private final Vector2d right = new Vector2d();

    // These two are in tracking space.
    private final Vector3d seat = new Vector3d();
    private final Vector3d forward = new Vector3d(0, 0, -1);

    private final Vector3d velocity = new Vector3d();
    private final Vector3d seatBefore = new Vector3d();
    private final Vector3d seatAfter = new Vector3d();

    private double speedMps;

    /** A trigger that has braked to a stand must be let go before it drives the other way. */
    private boolean parked;

    Cart(Settings settings) {
        sticks = new Stick(settings);
        cruises = settings.choice("cart.mode").equals("cruise");
        topSpeedMps = settings.number("cart.speedMps");
        cruiseStepMps = settings.number("cart.cruiseAccelMps2") * Ticks.SECONDS_EACH;
        turnStepRad = Math.toRadians(settings.number("cart.turnDegPerS")) * Ticks.SECONDS_EACH;
        strafes = settings.flag("cart.strafe");
        ownsRightStick = settings.choice("turn.mode").equals("none");
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {

        drive((input.axis(Channel.RIGHT_TRIGGER) > PULLED ? 1 : 0)
                - (input.axis(Channel.LEFT_TRIGGER) > PULLED ? 1 : 0));
        sticks.read(input, Device.LEFT_HAND, body.surroundings(), left);
        sticks.read(input, Device.RIGHT_HAND, body.surroundings(), right);
        double steering = Math.max(-1, Math.min(1, (strafes ? 0 : left.x) + (ownsRightStick ? right.x : 0)));
        double sidewaysMps = strafes ? left.x * topSpeedMps : 0;
        velocity.set(forward).mul(speedMps).add(-forward.z * sidewaysMps, 0, forward.x * sidewaysMps);
        if (velocity.length() > topSpeedMps) {
            velocity.normalize(topSpeedMps);
        }
        // The heading comes from the rig's own rotation, so the two cannot disagree.
        body.orientation().transform(velocity);
        if (steering == 0) {
            mediator.glide(this, velocity);
        } else {
            mediator.tryStart(this);
            mediator.tryQueue(this, BodyTransformation.OriginMovement.ofOneTick(velocity));
            mediator.tryQueue(this, turning -> turnAboutSeat(turning, -steering * turnStepRad));
        }
    }

    @Override
    public void rearm() {}

    @Override
    public void halt() {
        speedMps = 0;
    }

    /** Or a cruising cart would shoot off as the banner opens. */
    @Override
    public void onBlocked() {
        speedMps = 0;
    }

    @Override
    public void faceForward(MovableBody body) {
        seat.set(body.underHead());
        forward.set(body.gaze());
    }

    @Override
    public double headingYaw(MovableBody body) {
        return body.yawOf(forward);
    }

    @Override
    public boolean usesStick(Device hand) {
        return hand == Device.LEFT_HAND || ownsRightStick;
    }

    private void drive(int direction) {
        parked &= direction != 0;
        if (!cruises) {
            speedMps = direction * topSpeedMps;
        } else if (!parked) {
            double next = Math.max(-topSpeedMps, Math.min(topSpeedMps, speedMps + direction * cruiseStepMps));
            parked = speedMps != 0 && next * Math.signum(speedMps) < cruiseStepMps / 2;
            speedMps =
                    parked || (direction == 0 && Math.abs(next) < Math.min(CREEPING_MPS, topSpeedMps / 4)) ? 0 : next;
        }
    }

    /** Turning about the head would swing the cart round somebody who leans. */
    private void turnAboutSeat(MovableBody body, double radians) {
        body.toWorld(seatBefore.set(seat));
        body.turn(radians);
        seatBefore.sub(body.toWorld(seatAfter.set(seat)));
        body.move(seatBefore.x, 0, seatBefore.z);
    }
}
