package org.stridelab.runtime.locomotion;

import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** A controller's stick, without the drift that a worn one has at rest. */
public final class Stick {
    public enum Sector {
        NONE,
        FORWARD,
        BACK,
        LEFT,
        RIGHT
    }

    /** From here on a stick counts as pushed, like a button. */
    public static final double PUSHED = 0.5;

    /** Drift that travel hides would slide somebody away who is to stand still. */
    private static final double STANDING_DEAD_ZONE = 0.3;

    private final double usualDeadZone;

    public Stick(Settings settings) {
        usualDeadZone = settings.number("stick.deadZone");
    }

    /** Rightward and forward, with a length of at most 1. */
    public Vector2d read(Tick tick, Device hand, Vector2d dest) {
        return read(tick.input(), hand, tick.wantsStandstill(), dest);
    }

    /** The same, for a caller who says whether the wider dead zone holds. */
    public Vector2d read(InputFrame input, Device hand, boolean standing, Vector2d dest) {
        double deadZone = Math.max(usualDeadZone, standing ? STANDING_DEAD_ZONE : 0);
        double length =
                dest.set(input.axis(hand.stickX()), input.axis(hand.stickY())).length();
        return length <= deadZone ? dest.zero() : dest.mul(Math.min(1, (length - deadZone) / (1 - deadZone)) / length);
    }

    /** The nearest quarter, for a stick that is pushed further than {@code least}. */
    public static Sector sectorOf(Vector2dc stick, double least) {
        if (stick.length() <= least) {
            return Sector.NONE;
        }
        if (Math.abs(stick.x()) > Math.abs(stick.y())) {
            return stick.x() > 0 ? Sector.RIGHT : Sector.LEFT;
        }
        return stick.y() > 0 ? Sector.FORWARD : Sector.BACK;
    }
}
