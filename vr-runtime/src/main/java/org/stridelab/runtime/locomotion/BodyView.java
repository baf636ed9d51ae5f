package org.stridelab.runtime.locomotion;

import org.joml.Vector3dc;
import org.stridelab.runtime.input.Pose;

/** Where the participant is, for those who only look. */
public interface BodyView {
    /** The point on the floor under the head, in the world. */
    Vector3dc groundPoint();

    /** The head's flattened direction in the world: 0 toward -z, positive to the left. */
    double gazeYaw();

    /** The pose of the tracking space in the world. */
    Pose rig();

    boolean isGrounded();

    /** How fast the rig travelled horizontally in the last tick; real steps are not in it. */
    double speedMps();
}
