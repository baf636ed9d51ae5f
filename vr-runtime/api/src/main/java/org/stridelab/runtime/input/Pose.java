package org.stridelab.runtime.input;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A position and an orientation. */
public record Pose(Vector3dc position, Quaterniondc orientation) {
    public Pose {
        position = new Vector3d(position);
        orientation = new Quaterniond(orientation);
    }

    /** An upright pose. A yaw of 0 faces -z, and a positive one turns left. */
    public static Pose at(double x, double y, double z, double yaw) {
        return new Pose(new Vector3d(x, y, z), Rotations.yaw(yaw));
    }

    /** A pose that is given relative to this one, in this one's parent space. */
    public Pose times(Pose local) {
        return new Pose(
                transform(local.position),
                orientation.mul(local.orientation, new Quaterniond()).normalize());
    }

    public Pose inverse() {
        Quaterniond back = orientation.conjugate(new Quaterniond());
        return new Pose(back.transform(position.negate(new Vector3d())), back);
    }

    public Vector3d transform(Vector3dc local) {
        return orientation.transform(local, new Vector3d()).add(position);
    }

    /** The pose that lies this share of the way to another. */
    public Pose toward(Pose other, double share) {
        return new Pose(
                position.lerp(other.position, share, new Vector3d()),
                orientation.nlerp(other.orientation, share, new Quaterniond()));
    }
}
