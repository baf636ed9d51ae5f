package org.stridelab.runtime.task;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;

/** A place at which hands have something to do. */
public interface Workplace {
    /** The floor point at which one stands, facing it. */
    Pose stand();

    /** What can be taken or touched just now. */
    List<? extends Graspable> things();

    /** Where the held thing's centre belongs, if anywhere. */
    default @Nullable Vector3dc goal() {
        return null;
    }

    default @Nullable Graspable heldBy(Device hand) {
        List<? extends Graspable> things = things();
        for (int i = 0; i < things.size(); i++) {
            if (things.get(i).holder() == hand) {
                return things.get(i);
            }
        }
        return null;
    }

    /** Whether a hand at this place is about to take or touch something. */
    default boolean hasThingNear(Vector3dc hand, Vector3d scratch) {
        List<? extends Graspable> things = things();
        for (int i = 0; i < things.size(); i++) {
            if (things.get(i).moveToNearest(scratch.set(hand)).distance(hand) < 0.3) {
                return true;
            }
        }
        return false;
    }
}
