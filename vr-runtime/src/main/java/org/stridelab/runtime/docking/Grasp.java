package org.stridelab.runtime.docking;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Pose;

/** The T, and the hand that holds it. */
final class Grasp {
    private static final double GRIP_THRESHOLD = 0.95;

    private Pose shape = Pose.at(0, 0, 0, 0);
    private @Nullable Device holder;
    private @Nullable Pose inHand;
    private boolean everHeld;

    Pose shape() {
        return shape;
    }

    boolean isHeld() {
        return holder != null;
    }

    boolean wasLaidDown() {
        return everHeld && holder == null;
    }

    void present(Pose pose) {
        shape = pose;
        holder = null;
        everHeld = false;
    }

    void step(Device hand, Pose pose, InputFrame input, DockingTask.Events events) {
        boolean gripping = input.axis(hand.grip()) > GRIP_THRESHOLD;
        if (holder == hand && !gripping) {
            letGo(events);
        } else if (!input.isTracked(hand)) {
            if (holder == hand) {
                rearm();
            }
        } else if (holder == hand && inHand != null) {
            shape = pose.times(inHand);
        } else if (holder == hand) {
            inHand = pose.inverse().times(shape);
        } else if (holder == null
                && gripping
                && TShape.distanceTo(shape.inverse().transform(pose.position())) <= DockingTask.HAND_RADIUS_M) {
            holder = hand;
            everHeld = true;
            inHand = pose.inverse().times(shape);
            events.add(EventTypes.GRAB, hand.label(), Map.of());
        }
    }

    /** The hand has jumped; the T stays where it is and follows from there. */
    void rearm() {
        inHand = null;
    }

    void letGo(DockingTask.Events events) {
        if (holder != null) {
            events.add(EventTypes.RELEASE, holder.label(), Map.of());
            holder = null;
        }
    }
}
