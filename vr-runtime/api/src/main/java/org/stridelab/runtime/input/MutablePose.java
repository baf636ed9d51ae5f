package org.stridelab.runtime.input;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A {@link Pose} that is changed in place, for sums that run in every tick and must make no garbage. */
public final class MutablePose {
    private final Vector3d position = new Vector3d();
    private final Quaterniond orientation = new Quaterniond();

    public Vector3d position() {
        return position;
    }

    public Quaterniond orientation() {
        return orientation;
    }

    public MutablePose set(Vector3dc newPosition, Quaterniondc newOrientation) {
        position.set(newPosition);
        orientation.set(newOrientation);
        return this;
    }

    public MutablePose set(Pose pose) {
        return set(pose.position(), pose.orientation());
    }

    public MutablePose set(MutablePose pose) {
        return set(pose.position, pose.orientation);
    }

    /** Takes this as relative to another pose, and becomes that one's {@link Pose#times} of it. */
    public MutablePose carryBy(MutablePose parent) {
        parent.transform(position);
        parent.orientation.mul(orientation, orientation).normalize();
        return this;
    }

    public MutablePose invert() {
        orientation.conjugate().transform(position.negate());
        return this;
    }

    /** Goes this share of the way to another. */
    public MutablePose moveToward(MutablePose other, double share) {
        position.lerp(other.position, share);
        orientation.nlerp(other.orientation, share);
        return this;
    }

    /** Moves a point that is given relative to this pose into its parent space. */
    public Vector3d transform(Vector3d point) {
        return orientation.transform(point).add(position);
    }

    public Pose toPose() {
        return new Pose(position, orientation);
    }
}
