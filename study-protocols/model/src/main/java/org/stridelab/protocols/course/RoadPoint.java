package org.stridelab.protocols.course;

/**
 * A point of the centre line.
 *
 * @param yaw the road's heading in radians: 0 toward -z, positive to the left
 */
public record RoadPoint(double x, double y, double z, double yaw) {
    /** The point this far to the right, at the same height. */
    public RoadPoint toRight(double rightM) {
        return new RoadPoint(x + rightM * StrictMath.cos(yaw), y, z - rightM * StrictMath.sin(yaw), yaw);
    }
}
