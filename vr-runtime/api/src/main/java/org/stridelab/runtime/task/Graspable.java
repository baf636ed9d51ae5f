package org.stridelab.runtime.task;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;

/** Something that a hand can take or touch, for those who only look. Places are in the world. */
public interface Graspable {
    Pose pose();

    @Nullable
    Device holder();

    /** Moves a point to the nearest point of this thing, and makes no garbage. */
    Vector3d moveToNearest(Vector3d point);

    /** The space that it cannot be taken out of; null for a thing that is free. */
    @Nullable
    Rail rail();
}
