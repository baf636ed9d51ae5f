package org.stridelab.runtime.tasks.parkour;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;

/** The T, upright in its own frame with its centre at the origin, and how far one is from another. */
final class TShape implements Collider {
    static final double HEIGHT_M = 0.5;
    static final double WIDTH_M = 0.4;
    static final double THICKNESS_M = 0.1;

    private static final double HALF_HEIGHT_M = HEIGHT_M / 2;
    private static final double HALF_WIDTH_M = WIDTH_M / 2;
    private static final double HALF_THICKNESS_M = THICKNESS_M / 2;
    private static final double[] SCORED_FROM_FOOT_M = {0, 0.2, 0.3};
    private static final Quaterniondc HALF_TURN_ABOUT_STEM = new Quaterniond(0, 1, 0, 0);

    private static final Collider STEM = Collider.box(
            new Vector3d(-HALF_THICKNESS_M, -HALF_HEIGHT_M, -HALF_THICKNESS_M),
            new Vector3d(HALF_THICKNESS_M, HALF_HEIGHT_M, HALF_THICKNESS_M));
    private static final Collider BAR = Collider.box(
            new Vector3d(-HALF_WIDTH_M, HALF_HEIGHT_M - 2 * HALF_THICKNESS_M, -HALF_THICKNESS_M),
            new Vector3d(HALF_WIDTH_M, HALF_HEIGHT_M, HALF_THICKNESS_M));

    @Override
    public Vector3d clamp(Vector3d point) {
        return (toStem(point) < toBar(point) ? STEM : BAR).clamp(point);
    }

    /** The distance from a point in the T's frame to its stem or bar. */
    @Override
    public double distanceTo(Vector3dc point) {
        return Math.min(toStem(point), toBar(point));
    }

    static double positionErrorM(Pose shape, Pose target) {
        return shape.position().distance(target.position());
    }

    /** The T looks the same after a half turn about its stem, so the nearer of the two counts. */
    static double angleErrorDeg(Pose shape, Pose target) {
        Quaterniond twin = shape.orientation().mul(HALF_TURN_ABOUT_STEM, new Quaterniond());
        return Math.toDegrees(Math.min(
                Rotations.angleBetween(shape.orientation(), target.orientation()),
                Rotations.angleBetween(twin, target.orientation())));
    }

    /** The original course's score. Opposite offsets cancel in it, so it serves only for comparison. */
    static double courseErrorM(Pose shape, Pose target) {
        Vector3d sum = new Vector3d();
        for (double fromFootM : SCORED_FROM_FOOT_M) {
            Vector3d point = new Vector3d(0, fromFootM - HALF_HEIGHT_M, 0);
            sum.add(shape.transform(point)).sub(target.transform(point));
        }
        return sum.length();
    }

    private static double toStem(Vector3dc point) {
        return Vector3d.length(
                outside(point.x(), HALF_THICKNESS_M),
                outside(point.y(), HALF_HEIGHT_M),
                outside(point.z(), HALF_THICKNESS_M));
    }

    private static double toBar(Vector3dc point) {
        double aboveBarCentre = point.y() - (HALF_HEIGHT_M - HALF_THICKNESS_M);
        return Vector3d.length(
                outside(point.x(), HALF_WIDTH_M),
                outside(aboveBarCentre, HALF_THICKNESS_M),
                outside(point.z(), HALF_THICKNESS_M));
    }

    private static double outside(double coordinate, double halfExtent) {
        return Math.max(0, Math.abs(coordinate) - halfExtent);
    }
}
