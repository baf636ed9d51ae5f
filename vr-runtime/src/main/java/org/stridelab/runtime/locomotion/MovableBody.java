package org.stridelab.runtime.locomotion;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.physics.BodyConstraint;

/** The origin of the tracking space, seen from the body that stands in it and collides with the world. */
final class MovableBody {
    private final BodyConstraint constraint;
    private final Quaterniond orientation = new Quaterniond();
    private final Vector3d groundPoint = new Vector3d();
    private final Vector3d underHead = new Vector3d();
    private final Vector3d gaze = new Vector3d(0, 0, -1);
    private final Vector3d scratch = new Vector3d();
    private final Quaterniond head = new Quaterniond();

    MovableBody(BodyConstraint constraint) {
        this.constraint = constraint;
    }

    Vector3dc groundPoint() {
        return groundPoint;
    }

    /** The origin follows from the ground point, so turning and re-anchoring cannot move the body. */
    Vector3d origin(Vector3d dest) {
        return orientation.transform(underHead, dest).negate().add(groundPoint);
    }

    Quaterniondc orientation() {
        return orientation;
    }

    /** The head's flattened direction in tracking space. */
    Vector3dc gaze() {
        return gaze;
    }

    Vector3d worldGaze(Vector3d dest) {
        return orientation.transform(gaze, dest);
    }

    double gazeYaw() {
        worldGaze(scratch);
        return Rotations.yawOf(scratch.x, scratch.z);
    }

    BodyConstraint constraint() {
        return constraint;
    }

    /** Takes the head's new pose; with {@code walk}, its real step moves the body as far as the world allows. */
    void followHead(InputFrame input, boolean walk) {
        input.orientation(Device.HEAD, head).transform(scratch.set(0, 0, -1)).y = 0;
        // Looking straight up or down has no direction, so the last one stays.
        if (scratch.lengthSquared() > 1e-4) {
            gaze.set(scratch).normalize();
        }
        input.position(Device.HEAD, scratch);
        double stepX = scratch.x - underHead.x;
        double stepZ = scratch.z - underHead.z;
        underHead.set(scratch.x, 0, scratch.z);
        orientation.transform(walk ? scratch.set(stepX, 0, stepZ) : scratch.zero());
        move(scratch.x, scratch.y, scratch.z);
    }

    void move(double dx, double dy, double dz) {
        constraint.move(groundPoint, dx, dy, dz);
    }

    void setGroundPoint(double x, double y, double z) {
        groundPoint.set(x, y, z);
    }

    void turn(double radians) {
        orientation.mul(Rotations.yaw(radians)).normalize();
    }
}
