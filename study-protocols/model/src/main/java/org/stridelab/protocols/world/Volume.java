package org.stridelab.protocols.world;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The space that a solid or a zone takes. Its place is the middle of its base.
 *
 * @param widthM along x before it is turned; a cylinder's diameter
 * @param depthM along z before it is turned; a cylinder's diameter
 * @param yaw in radians, positive to the left
 * @param sin that of the yaw, which with its cosine is needed in every tick
 */
public record Volume(
        Form form,
        double x,
        double y,
        double z,
        double widthM,
        double heightM,
        double depthM,
        double yaw,
        double sin,
        double cos) {
    public enum Form {
        BOX,
        CYLINDER,
        /** A box whose top rises from nothing to its full height, toward -z before it is turned. */
        RAMP
    }

    private static final int CYLINDER_SIDES = 24;

    public Volume(Form form, double x, double y, double z, double widthM, double heightM, double depthM, double yaw) {
        this(form, x, y, z, widthM, heightM, depthM, yaw, StrictMath.sin(yaw), StrictMath.cos(yaw));
    }

    /** The corners of its base, anticlockwise seen from above. */
    public List<Point> outline() {
        if (form == Form.CYLINDER) {
            return IntStream.range(0, CYLINDER_SIDES)
                    .mapToDouble(side -> 2 * Math.PI * side / CYLINDER_SIDES)
                    .mapToObj(angle -> at(widthM / 2 * StrictMath.cos(angle), widthM / 2 * StrictMath.sin(angle)))
                    .toList();
        }
        return List.of(
                at(-widthM / 2, -depthM / 2),
                at(widthM / 2, -depthM / 2),
                at(widthM / 2, depthM / 2),
                at(-widthM / 2, depthM / 2));
    }

    /** Whether a place is at most this far from it, seen from above. */
    public boolean isWithin(double distanceM, double atX, double atZ) {
        double reachM = (widthM + depthM) / 2 + distanceM;
        return Math.abs(atX - x) <= reachM
                && Math.abs(atZ - z) <= reachM
                && (isWellInside(atX, atZ) || nearest(atX, atZ, 0).distanceM(new Point(atX, atZ)) <= distanceM + 1e-9);
    }

    /** The nearest place that it covers, at least {@code marginM} from its edge where it is wide enough. */
    public Point nearest(double atX, double atZ, double marginM) {
        double rightM = rightM(atX, atZ);
        double aheadM = aheadM(atX, atZ);
        double halfWidthM = Math.max(0, widthM / 2 - marginM);
        double halfDepthM = Math.max(0, depthM / 2 - marginM);
        if (form == Form.CYLINDER) {
            double outM = Math.sqrt(rightM * rightM + aheadM * aheadM);
            double share = outM > halfWidthM ? halfWidthM / outM : 1;
            return at(share * rightM, share * aheadM);
        }
        return at(
                Math.max(-halfWidthM, Math.min(halfWidthM, rightM)),
                Math.max(-halfDepthM, Math.min(halfDepthM, aheadM)));
    }

    /** The height of its top over a place, or over the nearest place that it covers. */
    public double topY(double atX, double atZ) {
        return y + heightM * (form == Form.RAMP ? Math.max(0, Math.min(1, aheadM(atX, atZ) / depthM + 0.5)) : 1);
    }

    public boolean contains(double atX, double atY, double atZ) {
        return isWithin(0, atX, atZ) && atY >= y && atY <= topY(atX, atZ);
    }

    /** Spares the search for the nearest place, and its garbage, while somebody stands in a zone. */
    private boolean isWellInside(double atX, double atZ) {
        double rightM = rightM(atX, atZ);
        double aheadM = aheadM(atX, atZ);
        return form == Form.CYLINDER
                ? 4 * (rightM * rightM + aheadM * aheadM) < widthM * widthM
                : 2 * Math.abs(rightM) < widthM && 2 * Math.abs(aheadM) < depthM;
    }

    private double rightM(double atX, double atZ) {
        return (atX - x) * cos - (atZ - z) * sin;
    }

    private double aheadM(double atX, double atZ) {
        return -(atX - x) * sin - (atZ - z) * cos;
    }

    private Point at(double rightM, double aheadM) {
        return new Point(x + rightM * cos - aheadM * sin, z - rightM * sin - aheadM * cos);
    }
}
