package org.stridelab.runtime.input;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Rotations from angles. JOML's own use {@code Math.sin}, whose last bit can differ between processors. */
public final class Rotations {
    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    private Rotations() {}

    public static Quaterniond yaw(double radians) {
        return yaw(radians, new Quaterniond());
    }

    public static Quaterniond yaw(double radians, Quaterniond dest) {
        return about(UP, radians, dest);
    }

    public static Quaterniond about(Vector3dc axis, double radians) {
        return about(axis, radians, new Quaterniond());
    }

    public static Quaterniond about(Vector3dc axis, double radians, Quaterniond dest) {
        double scale = StrictMath.sin(radians / 2) / axis.length();
        return dest.set(axis.x() * scale, axis.y() * scale, axis.z() * scale, StrictMath.cos(radians / 2));
    }

    /** The yaw that faces along a horizontal direction. */
    public static double yawOf(double x, double z) {
        return StrictMath.atan2(-x, -z);
    }

    /** The angle of the smallest rotation from one orientation to another. */
    public static double angleBetween(Quaterniondc from, Quaterniondc to) {
        Quaterniond turn = from.conjugate(new Quaterniond()).mul(to);
        return 2 * StrictMath.atan2(Vector3d.length(turn.x, turn.y, turn.z), Math.abs(turn.w));
    }
}
