package org.stridelab.runtime.body;

import java.util.Map;
import java.util.function.Predicate;
import org.joml.Vector2d;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.MovableBody;
import org.stridelab.runtime.locomotion.Move;
import org.stridelab.runtime.locomotion.Stick;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

/** Snap or continuous turning under the head, by the sticks that the technique leaves free. */
final class Turning implements Technique {
    private enum Mode {
        NONE,
        SNAP,
        CONTINUOUS
    }

    private record Options(
            Mode mode,
            double snapDeg,
            double speedDegPerS,
            boolean snapAround,
            boolean continuousAround,
            double debounceS,
            double delayS) {}

    private final Options options;
    private final Predicate<Device> isTaken;
    private final boolean snaps;
    private final Stick sticks;
    private final Vector2d sum = new Vector2d();
    private final Vector2d stick = new Vector2d();
    private int restTicks;
    private int waitTicks;
    private double pendingRad;
    private boolean turnedAround;

    Turning(Settings settings, Predicate<Device> isTaken) {
        this.isTaken = isTaken;
        options = settings.as("turn", Options.class);
        sticks = new Stick(settings);
        snaps = options.mode() == Mode.SNAP;
    }

    @Override
    public void step(Tick tick) {
        sum.zero();
        for (int side = 0; isOn() && side < Device.HANDS.size(); side++) {
            if (!isTaken.test(Device.HANDS.get(side))) {
                sum.add(sticks.read(tick, Device.HANDS.get(side), stick));
            }
        }
        restTicks = Math.max(0, restTicks - 1);
        turnedAround &= sum.lengthSquared() > 0;
        Stick.Sector sector = Stick.sectorOf(sum, 0);
        if (pendingRad == 0 && !snaps && (sector == Stick.Sector.LEFT || sector == Stick.Sector.RIGHT)) {
            double stepRad = Math.toRadians(options.speedDegPerS()) * Tick.SECONDS;
            tick.apply(Move.turning(-Math.signum(sum.x) * Math.min(1, sum.length()) * stepRad));
            return;
        }
        if (pendingRad == 0 && restTicks == 0) {
            askForSnap(Stick.sectorOf(sum, Stick.PUSHED));
        }
        if (pendingRad != 0) {
            tick.prepare();
            if (waitTicks-- <= 0) {
                snap(tick);
            }
        }
    }

    @Override
    public void halt() {
        pendingRad = 0;
    }

    boolean isOn() {
        return options.mode() != Mode.NONE;
    }

    private void askForSnap(Stick.Sector sector) {
        if (sector == Stick.Sector.BACK
                && (snaps ? options.snapAround() : options.continuousAround())
                && !turnedAround) {
            turnedAround = true;
            pendingRad = Math.PI;
        } else if (sector == Stick.Sector.LEFT || sector == Stick.Sector.RIGHT) {
            pendingRad = Math.toRadians(sector == Stick.Sector.LEFT ? options.snapDeg() : -options.snapDeg());
        }
        waitTicks = snaps ? Ticks.in(options.delayS()) : 0;
    }

    private void snap(Tick tick) {
        tick.apply(Move.turning(pendingRad));
        tick.apply(MovableBody::markCut);
        tick.note(EventTypes.SNAP_TURN, "", Map.of(EventTypes.ANGLE_DEG, Math.toDegrees(pendingRad)));
        pendingRad = 0;
        restTicks = Ticks.in(options.debounceS());
    }
}
