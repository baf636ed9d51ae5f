package org.stridelab.runtime.locomotion;

import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** The left stick sets a velocity, relative to where the head or the left hand points. */
final class ContinuousMove implements LocomotionProvider {
    private final double speedMps;
    private final boolean followsHand;
    private final boolean strafes;
    private final boolean flies;
    private final double airControl;
    private final Stick sticks;
    private final Vector2d stick = new Vector2d();
    private final Quaterniond head = new Quaterniond();
    private final Vector3d pointing = new Vector3d();
    private final Vector3d level = new Vector3d(0, 0, -1);
    private final Vector3d velocity = new Vector3d();
    private final Vector3d atTakeOff = new Vector3d();
    private boolean flying;

    ContinuousMove(Settings settings) {
        sticks = new Stick(settings);
        speedMps = settings.number("continuous.speedMps");
        followsHand = settings.choice("continuous.direction").equals("hand");
        strafes = settings.flag("continuous.strafe");
        flies = settings.flag("continuous.fly");
        airControl = settings.number("continuous.airControl");
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        // The docking task comes only to somebody who stands on the ground.
        flying = flies && !body.surroundings().isDocking();
        sticks.read(input, Device.LEFT_HAND, body.surroundings(), stick);
        findForward(input);
        double right = strafes ? stick.x : 0;
        velocity.set(flying ? pointing : level).mul(stick.y).add(-level.z * right, 0, level.x * right);
        body.orientation().transform(velocity).mul(speedMps * body.scale());
        if (flying || body.constraint().isGrounded()) {
            atTakeOff.set(velocity.x, 0, velocity.z);
        } else {
            velocity.lerp(atTakeOff, 1 - airControl);
        }
        mediator.glide(this, velocity);
    }

    @Override
    public void rearm() {}

    @Override
    public void halt() {
        atTakeOff.zero();
    }

    @Override
    public boolean suspendsGravity() {
        return flying;
    }

    @Override
    public boolean usesStick(Device hand) {
        return hand == Device.LEFT_HAND;
    }

    private void findForward(InputFrame input) {
        if (followsHand) {
            input.aim(Device.LEFT_HAND, pointing);
        } else {
            input.orientation(Device.HEAD, head).transform(pointing.set(0, 0, -1));
        }
        // Straight up or down has no direction, so the last one stays.
        if (Vector2d.lengthSquared(pointing.x, pointing.z) > 1e-4) {
            level.set(pointing.x, 0, pointing.z).normalize();
        }
    }
}
