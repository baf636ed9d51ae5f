package org.stridelab.protocols.world;

/** A place seen from above, in metres. */
public record Point(double x, double z) {
    public double distanceM(Point other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (z - other.z) * (z - other.z));
    }

    /** The nearest point of the straight line between two others. */
    public Point nearestOn(Point from, Point to) {
        double dx = to.x - from.x;
        double dz = to.z - from.z;
        double share = ((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz);
        return share > 0 ? share < 1 ? new Point(from.x + share * dx, from.z + share * dz) : to : from;
    }

    /** Twice the area of the triangle with a line, which is positive to the line's right and negative to its left. */
    public double sideOf(Point from, Point to) {
        return (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x);
    }
}
