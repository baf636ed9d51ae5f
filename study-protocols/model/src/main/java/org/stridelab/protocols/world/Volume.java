package org.stridelab.protocols.world;

import java.util.stream.IntStream;
import java.util.List;

/**
 * The space that a solid or a zone takes. Its place is the middle of its base.
 *
 * @param widthM along x before it is turned; a cylinder's diameter
 * @param depthM along z before it is turned; a cylinder's diameter
 * @param yaw in radians, positive to the left
 */
public record Volume(Form form, double x, double y, double z, double widthM, double heightM, double depthM, double yaw) {

    public enum Form {
        BOX,
        CYLINDER,
        /** A box whose top rises from nothing to its full height, toward -z before it is turned. */
        RAMP
    }

    private static final int CYLINDER_SIDES = 24;

    /** The corners of its base, anticlockwise seen from above. */
    public List<Point> outline() {
        if (form == Form.CYLINDER) {
            return IntStream.range(0, CYLINDER_SIDES)
                    .mapToDouble(side -> 2 * Math.PI * side / CYLINDER_SIDES)
                    .mapToObj(angle -> at(widthM / 2 * StrictMath.cos(angle), widthM / 2 * StrictMath.sin(angle)))
                    .toList();
        }
        return List.of(at(-widthM / 2, -depthM / 2), at(widthM / 2, -depthM / 2), at(widthM / 2, depthM / 2), at(-widthM / 2, depthM / 2));
    }

    /** The horizontal distance from a place to it, which is 0 inside. */
    public double distanceM(double atX, double atZ) {
        double dx = atX - x;
        double dz = atZ - z;
        if (form == Form.CYLINDER) {
            return Math.max(0, Math.sqrt(dx * dx + dz * dz) - widthM / 2);
        }
        double besideM = Math.max(0, Math.abs(dx * StrictMath.cos(yaw) - dz * StrictMath.sin(yaw)) - widthM / 2);
        double beyondM = Math.max(0, Math.abs(aheadM(atX, atZ)) - depthM / 2);
        return Math.sqrt(besideM * besideM + beyondM * beyondM);
    }

    /** The height of its top over a place, or over the nearest place that it covers. */
    public double topY(double atX, double atZ) {
        return y + heightM * (form == Form.RAMP ? Math.max(0, Math.min(1, aheadM(atX, atZ) / depthM + 0.5)) : 1);
    }

    public boolean contains(double atX, double atY, double atZ) {
        return atY >= y && atY <= topY(atX, atZ) && distanceM(atX, atZ) == 0;
    }

    private double aheadM(double atX, double atZ) {
        return -(atX - x) * StrictMath.sin(yaw) - (atZ - z) * StrictMath.cos(yaw);
    }

    private Point at(double rightM, double aheadM) {
        double sin = StrictMath.sin(yaw);
        double cos = StrictMath.cos(yaw);
        return new Point(x + rightM * cos - aheadM * sin, z - rightM * sin - aheadM * cos);
    }
}
