package org.stridelab.runtime.tasks.search;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;
import org.stridelab.runtime.task.Workplace;

/** One of the boxes. With its ball in it, it is what the hands work at. */
final class Box implements Workplace, Graspable {
    /** Of its middle above the ground: within reach, and low enough to look into. */
    static final double HEIGHT_M = 1.3;

    static final double BALL_RADIUS_M = 0.09;
    /** How far before it somebody stands who takes the ball. */
    private static final double STAND_M = 0.6;

    private final int number;
    private final double yaw;
    private final Vector3dc middle;
    private final Pose ball;
    private final Vector3dc front;
    private final Pose stand;
    private final List<Box> things = List.of(this);
    private boolean hasBall;
    private boolean open;
    private boolean visited;

    /** Its front faces the way of {@code yaw}. */
    Box(int number, Vector3dc middle, double yaw) {
        this.number = number;
        this.yaw = yaw;
        this.middle = middle;
        front = Rotations.yaw(yaw).transform(new Vector3d(0, 0, -1));
        // Low and near the door, where the roof hides it from nobody who is tall.
        ball = Pose.at(middle.x() + 0.1 * front.x(), middle.y() - 0.07, middle.z() + 0.1 * front.z(), yaw);
        stand = Pose.at(
                middle.x() + STAND_M * front.x(),
                middle.y() - HEIGHT_M,
                middle.z() + STAND_M * front.z(),
                yaw + Math.PI);
    }

    /** From 1. */
    int number() {
        return number;
    }

    double yaw() {
        return yaw;
    }

    Vector3dc middle() {
        return middle;
    }

    /** Where its ball lies, if it has one. */
    Vector3dc ball() {
        return ball.position();
    }

    /** The direction that its front faces. */
    Vector3dc front() {
        return front;
    }

    boolean hasBall() {
        return hasBall;
    }

    void setBall(boolean inside) {
        hasBall = inside;
    }

    boolean isOpen() {
        return open;
    }

    void setOpen(boolean openNow) {
        open = openNow;
        visited |= openNow;
    }

    boolean wasVisited() {
        return visited;
    }

    @Override
    public Pose stand() {
        return stand;
    }

    @Override
    public List<? extends Graspable> things() {
        return things;
    }

    @Override
    public Pose pose() {
        return ball;
    }

    @Override
    public @Nullable Device holder() {
        return null;
    }

    /** The ball's middle stands for all of it, so that a gamepad's hand gets to the right height from any side. */
    @Override
    public Vector3d moveToNearest(Vector3d point) {
        return point.set(ball());
    }

    @Override
    public @Nullable Rail rail() {
        return null;
    }
}
