package org.stridelab.analysis.measures;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;

/** A position and a unit quaternion, in OpenXR's axes. */
public record Pose(double x, double y, double z, double qx, double qy, double qz, double qw) {
    /** Below this cosine of the pitch, yaw and roll turn about the same axis. */
    private static final double GIMBAL_LOCK = 1e-7;

    /** In the world, that of the rig, the head or a hand, whose channels begin at {@code first}. */
    public static Pose inWorld(Frame frame, Channel first) {
        Pose rig = of(frame, Channel.RIG_X_M);
        return first == Channel.RIG_X_M ? rig : rig.place(of(frame, first), frame.get(Channel.RIG_SCALE));
    }

    /** Where it faces, in degrees clockwise from -z. */
    public double headingDeg() {
        return Math.toDegrees(Math.atan2(-2 * (qx * qz + qw * qy), 1 - 2 * (qx * qx + qy * qy)));
    }

    /** The seven channels from {@code first} on. Storage rounds a quaternion, so it is made a unit one again. */
    private static Pose of(Frame frame, Channel first) {
        double[] v = new double[7];
        for (int i = 0; i < v.length; i++) {
            v[i] = Frame.quantity(frame.stored(first.index() + i));
        }
        double norm = Math.sqrt(v[3] * v[3] + v[4] * v[4] + v[5] * v[5] + v[6] * v[6]);
        return norm == 0
                ? new Pose(v[0], v[1], v[2], 0, 0, 0, 1)
                : new Pose(v[0], v[1], v[2], v[3] / norm, v[4] / norm, v[5] / norm, v[6] / norm);
    }

    /** Where a pose in this one's space is, if a metre of that space is {@code scale} metres. */
    public Pose place(Pose local, double scale) {
        double tx = 2 * (qy * local.z - qz * local.y);
        double ty = 2 * (qz * local.x - qx * local.z);
        double tz = 2 * (qx * local.y - qy * local.x);
        return new Pose(
                x + scale * (local.x + qw * tx + qy * tz - qz * ty),
                y + scale * (local.y + qw * ty + qz * tx - qx * tz),
                z + scale * (local.z + qw * tz + qx * ty - qy * tx),
                qw * local.qx + qx * local.qw + qy * local.qz - qz * local.qy,
                qw * local.qy - qx * local.qz + qy * local.qw + qz * local.qx,
                qw * local.qz + qx * local.qy - qy * local.qx + qz * local.qw,
                qw * local.qw - qx * local.qx - qy * local.qy - qz * local.qz);
    }

    /**
     * Unity's position and Euler angles, in millionths of a metre and of a degree. Unity is left-handed, turns about z,
     * then x, then y, and reports 0 to 360. StrictMath gives the same digits on every processor.
     */
    public long[] inUnity() {
        double a = -qx;
        double b = -qy;
        double rollSine = 2 * (qw * qz + a * b);
        double rollCosine = 1 - 2 * (a * a + qz * qz);
        double pitchCosine = Math.sqrt(rollSine * rollSine + rollCosine * rollCosine);
        boolean locked = pitchCosine < GIMBAL_LOCK;
        return new long[] {
            Math.round(x * 1e6),
            Math.round(y * 1e6),
            Math.round(-z * 1e6),
            angle(2 * (qw * a - b * qz), pitchCosine),
            locked
                    ? angle(2 * (qw * b - a * qz), 1 - 2 * (b * b + qz * qz))
                    : angle(2 * (qw * b + a * qz), 1 - 2 * (a * a + b * b)),
            locked ? 0 : angle(rollSine, rollCosine)
        };
    }

    private static long angle(double sine, double cosine) {
        return Math.floorMod(Math.round(Math.toDegrees(StrictMath.atan2(sine, cosine)) * 1e6), 360_000_000L);
    }
}
