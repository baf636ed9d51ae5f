package org.stridelab.runtime.locomotion;

import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** A controller's stick, without the drift that a worn one has at rest. */
final class Stick {
    enum Sector {
        NONE,
        FORWARD,
        BACK,
        LEFT,
        RIGHT
    }

    /** From here on a stick counts as pushed, like a button. */
    static final double PUSHED = 0.5;

    /** Drift that travel hides would keep the docking task from coming, or slide its participant away. */
    private static final double DOCKING_DEAD_ZONE = 0.3;

    private final double usualDeadZone;

    Stick(Settings settings) {
        usualDeadZone = settings.number("stick.deadZone");
    }

    /** Rightward and forward, with a length of at most 1. */
    Vector2d read(InputFrame input, Device hand, Surroundings surroundings, Vector2d dest) {
        double deadZone = Math.max(usualDeadZone, surroundings.isDocking() ? DOCKING_DEAD_ZONE : 0);
        double length =
                dest.set(input.axis(hand.stickX()), input.axis(hand.stickY())).length();
        return length <= deadZone ? dest.zero() : dest.mul(Math.min(1, (length - deadZone) / (1 - deadZone)) / length);
    }

    /** The nearest quarter, for a stick that is pushed further than {@code least}. */
    static Sector sectorOf(Vector2dc stick, double least) {
        if (stick.length() <= least) {
            return Sector.NONE;
        }
        if (Math.abs(stick.x()) > Math.abs(stick.y())) {
            return stick.x() > 0 ? Sector.RIGHT : Sector.LEFT;
        }
        return stick.y() > 0 ? Sector.FORWARD : Sector.BACK;
    }
}
