package org.stridelab.runtime.task;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A constraint space: its object slides between two ends, and is let go by a hand that strays further than the slack. */
public record Rail(Vector3dc from, Vector3dc to, double slackM) {
    /** Moves a point to the nearest on the rail. */
    public Vector3d moveToNearest(Vector3d point) {
        return moveOnto(point, 1);
    }

    /** The same, seen from above. */
    public Vector3d moveToNearestFromAbove(Vector3d point) {
        return moveOnto(point, 0);
    }

    private Vector3d moveOnto(Vector3d point, double weightOfHeight) {
        double x = to.x() - from.x();
        double y = (to.y() - from.y()) * weightOfHeight;
        double z = to.z() - from.z();
        double share = point.sub(from).dot(x, y, z) / Math.max(1e-12, Vector3d.lengthSquared(x, y, z));
        return from.lerp(to, Math.max(0, Math.min(1, share)), point);
    }
}
