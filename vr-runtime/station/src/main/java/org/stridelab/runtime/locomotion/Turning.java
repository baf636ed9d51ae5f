package org.stridelab.runtime.locomotion;

import java.util.Map;
import org.joml.Vector2d;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** Snap or continuous turning under the head, by the sticks that the technique leaves free. */
final class Turning implements LocomotionProvider {
    private final LocomotionProvider technique;
    private final boolean snaps;
    private final double snapRad;
    private final double stepRad;
    private final boolean turnsAround;
    private final int debounceTicks;
    private final int delayTicks;
    private final Stick sticks;
    private final Vector2d sum = new Vector2d();
    private final Vector2d stick = new Vector2d();
    private int restTicks;
    private int waitTicks;
    private double pendingRad;
    private boolean turnedAround;

    Turning(Settings settings, LocomotionProvider technique) {
        sticks = new Stick(settings);
        this.technique = technique;
        snaps = settings.choice("turn.mode").equals("snap");
        snapRad = Math.toRadians(settings.number("turn.snapDeg"));
        stepRad = Math.toRadians(settings.number("turn.speedDegPerS")) * Ticks.SECONDS_EACH;
        turnsAround = settings.flag(snaps ? "turn.snapAround" : "turn.continuousAround");
        debounceTicks = Ticks.in(settings.number("turn.debounceS"));
        delayTicks = snaps ? Ticks.in(settings.number("turn.delayS")) : 0;
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        readSticks(input, body.surroundings());
        restTicks = Math.max(0, restTicks - 1);
        turnedAround &= sum.lengthSquared() > 0;
        Stick.Sector sector = Stick.sectorOf(sum, 0);
        boolean sideways = sector == Stick.Sector.LEFT || sector == Stick.Sector.RIGHT;
        if (pendingRad == 0 && sideways && !snaps) {
            mediator.tryStart(this);
            mediator.tryQueue(
                    this,
                    new BodyTransformation.YawRotation(-Math.signum(sum.x) * Math.min(1, sum.length()) * stepRad));
            return;
        }
        if (pendingRad == 0) {
            mediator.tryEnd(this);
            askForSnap(Stick.sectorOf(sum, Stick.PUSHED), mediator);
        }
        if (pendingRad != 0 && waitTicks-- <= 0) {
            snap(body, mediator);
        }
    }

    @Override
    public boolean canStartMoving() {
        return waitTicks <= 0;
    }

    @Override
    public void rearm() {}

    @Override
    public void halt() {
        pendingRad = 0;
    }

    private void readSticks(InputFrame input, Surroundings surroundings) {
        sum.zero();
        for (Device hand : Device.HANDS) {
            if (!technique.usesStick(hand)) {
                sum.add(sticks.read(input, hand, surroundings, stick));
            }
        }
    }

    private void askForSnap(Stick.Sector sector, LocomotionMediator mediator) {
        if (restTicks > 0) {
            return;
        }
        if (sector == Stick.Sector.BACK && turnsAround && !turnedAround) {
            turnedAround = true;
            pendingRad = Math.PI;
        } else if (sector == Stick.Sector.LEFT || sector == Stick.Sector.RIGHT) {
            pendingRad = sector == Stick.Sector.LEFT ? snapRad : -snapRad;
        }
        if (pendingRad != 0) {
            waitTicks = delayTicks;
            mediator.tryPrepare(this);
        }
    }

    private void snap(MovableBody body, LocomotionMediator mediator) {
        mediator.tryStart(this);
        mediator.tryQueue(this, new BodyTransformation.YawRotation(pendingRad));
        mediator.tryQueue(this, MovableBody::markCut);
        body.surroundings().note(EventTypes.SNAP_TURN, "", Map.of(EventTypes.ANGLE_DEG, Math.toDegrees(pendingRad)));
        pendingRad = 0;
        restTicks = debounceTicks;
    }
}
