package org.stridelab.runtime.tasks.parkour;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The shape of a thing, in its own frame. */
interface Collider {
    /** Moves a point to the nearest point in or on the shape. */
    Vector3d clamp(Vector3d point);

    default double distanceTo(Vector3dc point) {
        return clamp(new Vector3d(point)).distance(point);
    }

    static Collider ball(double radiusM) {
        return point -> point.length() > radiusM ? point.normalize(radiusM) : point;
    }

    static Collider box(Vector3dc least, Vector3dc most) {
        return point -> point.max(least).min(most);
    }
}
