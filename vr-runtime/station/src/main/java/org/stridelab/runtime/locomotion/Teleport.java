package org.stridelab.runtime.locomotion;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.physics.Contact;

/** Aim, let go, and be there: at once, or after a delay in which a later request takes the earlier one's place. */
final class Teleport implements LocomotionProvider, TeleportView {
    private final TeleportButtons buttons;
    private final TeleportPointer pointer;
    private final String orientation;
    private final int delayTicks;
    private final int fadeTicks;
    private final double maxSpeedMps;
    private List<Surroundings.Landing> anchors = List.of();
    private Surroundings.@Nullable Landing aimedAt;
    private Surroundings.@Nullable Landing pending;
    private int waitTicks;

    /** The time in hand for the next teleport, under a speed limit. */
    private int savedTicks;

    /** What the pending teleport will owe for its way beyond a banner, so that each stage pays for its own. */
    private int owedTicks;

    private int darkTicks;
    private int count;

    Teleport(Settings settings) {
        buttons = new TeleportButtons(settings);
        pointer = new TeleportPointer(settings);
        orientation = settings.choice("teleport.orientation");
        delayTicks = Ticks.in(settings.number("teleport.delayS"));
        fadeTicks = Ticks.in(settings.number("teleport.fadeS"));
        maxSpeedMps = settings.number("teleport.maxSpeedMps");
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        anchors = body.surroundings().anchors();
        // Time spent docking, or before the start, must not buy a free teleport.
        savedTicks = body.surroundings().isDocking() || !body.surroundings().isClockRunning()
                ? Math.min(0, savedTicks + 1)
                : savedTicks + 1;
        darkTicks = Math.max(0, darkTicks - 1);
        if (pending == null) {
            mediator.tryEnd(this);
        }
        // Letting go jolts the hand, so the place is the one that was last shown.
        if (buttons.update(input, body.surroundings()) && aimedAt != null) {
            request(aimedAt, body, mediator);
        }
        if (pending != null && waitTicks-- <= 0) {
            go(pending, mediator);
        }
        aim(input, body);
    }

    @Override
    public boolean canStartMoving() {
        return waitTicks <= 0;
    }

    @Override
    public void rearm() {
        buttons.rearm();
        pointer.hide();
        aimedAt = null;
    }

    @Override
    public void halt() {
        rearm();
        pending = null;
        savedTicks = 0;
        darkTicks = 0;
    }

    @Override
    public int priority() {
        return 20;
    }

    @Override
    public boolean usesStick(Device hand) {
        return buttons.usesStick(hand);
    }

    @Override
    public int pointCount() {
        return pointer.count();
    }

    @Override
    public Vector3dc point(int index) {
        return pointer.point(index);
    }

    @Override
    public Surroundings.@Nullable Landing aimedAt() {
        return aimedAt;
    }

    @Override
    public Surroundings.@Nullable Landing pending() {
        return pending;
    }

    @Override
    public List<Surroundings.Landing> anchors() {
        return anchors;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public double darkness() {
        if (fadeTicks == 0) {
            return 0;
        }
        double closing = pending == null ? 0 : 1 - (double) waitTicks / fadeTicks;
        return Math.max(closing, (double) darkTicks / fadeTicks);
    }

    private void aim(InputFrame input, MovableBody body) {
        Device hand = buttons.aiming();
        pointer.hide();
        Contact contact = hand != null && input.isTracked(hand) ? pointer.trace(input, hand, body) : null;
        aimedAt = contact == null ? null : body.surroundings().landingAt(contact);
    }

    private void request(Surroundings.Landing landing, MovableBody body, LocomotionMediator mediator) {
        double travelS = maxSpeedMps == 0 ? 0 : body.distanceTo(landing.point()) / maxSpeedMps;
        pending = landing;
        owedTicks = Ticks.in(travelS * (1 - body.surroundings().shareBeforeBanner(landing)));
        waitTicks = Math.max(delayTicks, (int) Math.ceil(travelS * Ticks.PER_SECOND) - owedTicks - savedTicks);
        mediator.tryPrepare(this);
    }

    private void go(Surroundings.Landing landing, LocomotionMediator mediator) {
        mediator.tryStart(this);
        mediator.tryQueue(this, body -> body.markTeleport(landing));
        if (!orientation.equals("none")) {
            mediator.tryQueue(
                    this,
                    new BodyTransformation.UpAlignment(orientation.equals("world-up") ? MovableBody.UP : landing.up()));
        }
        if (orientation.equals("target-up-and-forward")) {
            mediator.tryQueue(this, new BodyTransformation.CameraForwardAlignment(landing.yaw()));
        }
        Vector3dc to = landing.point();
        mediator.tryQueue(this, new BodyTransformation.GroundPosition(to.x(), to.y(), to.z()));
        // This finds the ground, and makes room beside a wall.
        mediator.tryQueue(this, new BodyTransformation.OriginMovement(0, 0, 0));
        pending = null;
        savedTicks = -owedTicks;
        darkTicks = fadeTicks;
        count++;
    }
}
