package org.stridelab.runtime.legs;

import org.joml.Vector3dc;

/** Which way a person's hips face. They let a glance pass, follow a turn, and twist toward the way of travel. */
final class Heading {
    private static final double GLANCE_RAD = Math.toRadians(40);
    private static final double ALIGNED_RAD = Math.toRadians(5);
    private static final double MAX_TWIST_RAD = Math.toRadians(70);

    /** Two limits, so that travel near one of them does not swing the hips to and fro. */
    private static final double BACKWARD_FROM_RAD = Math.toRadians(120);

    private static final double FORWARD_FROM_RAD = Math.toRadians(100);
    private static final double TRAVELLING_MPS = 0.4;
    private static final double LAG_S = 0.18;
    private static final double FASTEST_RADPS = 6;

    private double yaw;
    private boolean turning;
    private boolean backward;

    void face(double gazeYaw) {
        yaw = gazeYaw;
        turning = false;
    }

    void follow(double gazeYaw, Vector3dc velocity, double size, double elapsedS) {
        double speedMps = velocity.length() / size;
        double offGazeRad = Curves.turn(gazeYaw, Math.atan2(-velocity.x(), -velocity.z()));
        backward = Math.abs(offGazeRad) > (backward ? FORWARD_FROM_RAD : BACKWARD_FROM_RAD);
        // Legs that ran straight sideways would cross.
        double twistRad =
                Curves.clamp(backward ? Curves.turn(Math.PI, offGazeRad) : offGazeRad, -MAX_TWIST_RAD, MAX_TWIST_RAD);
        double turnRad =
                Curves.turn(yaw, gazeYaw + twistRad * Curves.ramp(speedMps, TRAVELLING_MPS, 3 * TRAVELLING_MPS));
        turning = speedMps > TRAVELLING_MPS || Math.abs(turnRad) > (turning ? ALIGNED_RAD : GLANCE_RAD);
        if (turning) {
            double mostRad = FASTEST_RADPS * elapsedS;
            yaw += Curves.clamp(Curves.catchUp(elapsedS, LAG_S) * turnRad, -mostRad, mostRad);
        }
    }

    double yaw() {
        return yaw;
    }
}
