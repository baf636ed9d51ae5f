package org.stridelab.runtime.locomotion;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.physics.BodyConstraint;

/** The origin of the tracking space, seen from the body that stands in it and collides with the world. */
final class MovableBody {
    static final Vector3dc UP = new Vector3d(0, 1, 0);

    private final BodyConstraint constraint;
    private final Quaterniond orientation = new Quaterniond();
    private final Vector3d groundPoint = new Vector3d();
    private final Vector3d underHead = new Vector3d();
    private final Vector3d gaze = new Vector3d(0, 0, -1);
    private final Vector3d scratch = new Vector3d();
    private final Quaterniond head = new Quaterniond();
    private Surroundings surroundings = Surroundings.EMPTY;
    private double scale = 1;
    private boolean tilted;
    private boolean cut;
    private @Nullable Teleported teleported;

    MovableBody(BodyConstraint constraint) {
        this.constraint = constraint;
    }

    Vector3dc groundPoint() {
        return groundPoint;
    }

    /** The origin follows from the ground point, so turning and re-anchoring cannot move the body. */
    Vector3d origin(Vector3d dest) {
        return orientation.transform(underHead, dest).mul(-scale).add(groundPoint);
    }

    /** Moves a point from tracking space to the world. */
    Vector3d toWorld(Vector3d point) {
        return orientation.transform(point.sub(underHead)).mul(scale).add(groundPoint);
    }

    /** The ground point in tracking space. */
    Vector3dc underHead() {
        return underHead;
    }

    double scale() {
        return scale;
    }

    Surroundings surroundings() {
        return surroundings;
    }

    void surround(Surroundings world) {
        surroundings = world;
    }

    /** Seen from above. */
    double distanceTo(Vector3dc point) {
        return Vector2d.distance(groundPoint.x, groundPoint.z, point.x(), point.z());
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
        return yawOf(gaze);
    }

    /** The yaw in the world of a direction in tracking space. */
    double yawOf(Vector3dc tracked) {
        orientation.transform(tracked, scratch);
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
        underHead.set(scratch.x, underHead.y, scratch.z);
        orientation
                .transform(walk ? scratch.set(stepX, 0, stepZ) : scratch.zero())
                .mul(scale);
        // In a tilted rig a real step would leave the ground, or dig into it.
        move(scratch.x, tilted ? 0 : scratch.y, scratch.z);
    }

    /** Says which height of the tracking space stands on the ground. */
    void setFloor(double heightM) {
        underHead.y = heightM;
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

    /** Turns until the gaze has this yaw in the world. */
    void turnTo(double yaw) {
        if (!tilted) {
            turn(yaw - gazeYaw());
            return;
        }
        Vector3d up = orientation.transform(UP, new Vector3d());
        Vector3d wanted = Rotations.yaw(yaw).transform(new Vector3d(0, 0, -1));
        wanted.y = -wanted.dot(up) / up.y;
        orientation.transformInverse(wanted);
        turn(Rotations.yawOf(wanted.x, wanted.z) - Rotations.yawOf(gaze.x, gaze.z));
    }

    void setScale(double newScale) {
        scale = newScale;
    }

    /** By the shortest way, about the origin. The new up must not be the opposite of the old. */
    void tiltTo(Vector3dc up) {
        boolean level = up.equals(UP, 0);
        if (level && !tilted) {
            return;
        }
        Vector3d origin = origin(new Vector3d());
        Vector3d from = orientation.transform(UP, new Vector3d());
        Vector3d axis = from.cross(up, new Vector3d());
        orientation
                .premul(new Quaterniond(axis.x, axis.y, axis.z, 1 + from.dot(up)))
                .normalize();
        orientation.transform(underHead, groundPoint).mul(scale).add(origin);
        tilted = !level;
    }

    /** Says that this tick's change is sudden on purpose, so that a display does not smooth it. */
    void markCut() {
        cut = true;
    }

    /** Comes before the body is put there. */
    void markTeleport(Surroundings.Landing landing) {
        teleported = new Teleported(landing.alongM(), distanceTo(landing.point()));
        markCut();
    }

    void clearMarks() {
        cut = false;
        teleported = null;
    }

    boolean isCut() {
        return cut;
    }

    @Nullable
    Teleported teleported() {
        return teleported;
    }
}
