package org.stridelab.runtime.techniques.teleport;

import java.util.EnumSet;
import java.util.Set;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.Stick;
import org.stridelab.runtime.locomotion.Tick;

/** Which hand aims a teleport, and when it lets go. */
final class TeleportButtons {
    /** Lower than what starts the aiming, so that a trembling thumb does not teleport. */
    private static final double RELEASED = 0.2;

    private final boolean byStick;
    private final Stick sticks;
    private final Vector2d stick = new Vector2d();

    /** A button that is held at the start, after a pause or after cancelling must be let go first. */
    private final Set<Device> spent = EnumSet.of(Device.LEFT_HAND, Device.RIGHT_HAND);

    private @Nullable Device aiming;
    private boolean wasGripping;

    TeleportButtons(Stick sticks, boolean byStick) {
        this.sticks = sticks;
        this.byStick = byStick;
    }

    @Nullable
    Device aiming() {
        return aiming;
    }

    boolean usesStick(Device hand) {
        return byStick && (hand == aiming || spent.contains(hand));
    }

    /** Whether the aiming hand has let go in this tick. */
    boolean update(Tick tick) {
        InputFrame input = tick.input();
        for (Device hand : Device.HANDS) {
            if (isReleased(input, hand)) {
                spent.remove(hand);
            } else if (aiming == null && !spent.contains(hand) && !tick.isHolding(hand) && isPressed(input, hand)) {
                aiming = hand;
                // The simplest controllers have one button for trigger and grip.
                wasGripping = true;
            }
        }
        if (aiming == null) {
            return false;
        }
        boolean gripping = input.axis(aiming.grip()) > Stick.PUSHED;
        boolean cancelled = (gripping && !wasGripping) || tick.isHolding(aiming);
        boolean released = isReleased(input, aiming);
        wasGripping = gripping;
        if (cancelled) {
            spent.add(aiming);
        }
        if (cancelled || released) {
            aiming = null;
        }
        return released && !cancelled;
    }

    void rearm() {
        aiming = null;
        spent.addAll(Device.HANDS);
    }

    private boolean isPressed(InputFrame input, Device hand) {
        return byStick
                ? Stick.sectorOf(sticks.read(input, hand, false, stick), Stick.PUSHED) == Stick.Sector.FORWARD
                : input.axis(hand.trigger()) > Stick.PUSHED;
    }

    private boolean isReleased(InputFrame input, Device hand) {
        return (byStick ? sticks.read(input, hand, false, stick).length() : input.axis(hand.trigger())) < RELEASED;
    }
}
