package org.stridelab.runtime.locomotion;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;

/** Where the participant is, for those who only look. */
public interface BodyView {
    /** The point on the floor under the head, in the world. */
    Vector3dc groundPoint();

    /** The head's flattened direction in the world: 0 toward -z, positive to the left. */
    double gazeYaw();

    /** The pose of the tracking space in the world. */
    Pose rig();

    /** The same, put into {@code dest}. */
    default MutablePose rig(MutablePose dest) {
        return dest.set(rig());
    }

    /** How many metres of the world one of the tracking space is. {@link #rig} leaves this out. */
    default double scale() {
        return 1;
    }

    /** A tracked pose in the world. */
    default Pose inWorld(InputFrame input, Device device) {
        return rig().times(new Pose(
                input.position(device, new Vector3d()).mul(scale()), input.orientation(device, new Quaterniond())));
    }

    /** The same, put into {@code dest}. */
    default MutablePose inWorld(InputFrame input, Device device, MutablePose dest) {
        return dest.set(inWorld(input, device));
    }

    boolean isGrounded();

    /** How fast the rig travelled horizontally in the last tick; real steps and teleports are not in it. */
    double speedMps();
}
