package org.stridelab.runtime.replay;

import org.joml.Matrix4f;
import org.joml.Vector3fc;

/** Hangs behind and above the participant, and swings round after their gaze. */
public final class FollowingCamera {
    private static final double SWINGS_PER_S = 2.5;

    /** Over the shoulder, so that the body does not hide the hands' work. */
    private static final float BESIDE_M = 0.6f;

    private double gazeYaw;
    private double yaw;
    private double pitch = 0.32;
    private double distanceM = 2.4;

    FollowingCamera() {}

    /** In radians, to the left and upward around the participant. */
    public void orbit(double moreYaw, double morePitch) {
        yaw += moreYaw;
        pitch = Math.max(0, Math.min(1.5, pitch + morePitch));
    }

    public void zoom(double notches) {
        distanceM = Math.max(1, Math.min(60, distanceM * Math.pow(0.85, notches)));
    }

    void follow(double wantedYaw, double elapsedS) {
        gazeYaw += Math.IEEEremainder(wantedYaw - gazeYaw, 2 * Math.PI) * Math.min(1, SWINGS_PER_S * elapsedS);
    }

    /** In the world. */
    Matrix4f pose(Vector3fc head, float scale, Matrix4f pose) {
        return pose.translation(head)
                .scale(scale)
                .rotateY((float) (gazeYaw + yaw))
                .rotateX((float) -pitch)
                .translate(BESIDE_M, 0, (float) distanceM);
    }
}
