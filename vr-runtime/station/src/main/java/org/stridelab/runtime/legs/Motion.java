package org.stridelab.runtime.legs;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Where a body stands and how it moves, and so where its feet will belong. */
final class Motion {
    /** Evens out the jitter of frame times. */
    private static final double VELOCITY_LAG_S = 0.03;

    /** Turns end soon, so a long look ahead must not wind the legs up. */
    private static final double MAX_TURN_AHEAD_RAD = 0.7;

    private final Vector3d place = new Vector3d();
    private final Vector3d velocity = new Vector3d();
    private double yaw;
    private double turnRadps;
    private double size = 1;

    void standAt(Vector3dc newPlace, double newYaw) {
        place.set(newPlace);
        yaw = newYaw;
        velocity.zero();
        turnRadps = 0;
    }

    void move(Vector3dc shift, double turnRad, double elapsedS) {
        double share = Curves.catchUp(elapsedS, VELOCITY_LAG_S);
        velocity.mul(1 - share).add(share * shift.x() / elapsedS, 0, share * shift.z() / elapsedS);
        turnRadps += share * (turnRad / elapsedS - turnRadps);
        place.add(shift);
        yaw += turnRad;
    }

    void resize(double newSize) {
        size = newSize;
    }

    /** The floor under the body. */
    Vector3dc place() {
        return place;
    }

    /** Horizontal. */
    Vector3dc velocity() {
        return velocity;
    }

    double yaw() {
        return yaw;
    }

    /** The world's metres in one of the rig's. */
    double size() {
        return size;
    }

    double yawIn(double timeS) {
        return yaw + Curves.clamp(turnRadps * timeS, -MAX_TURN_AHEAD_RAD, MAX_TURN_AHEAD_RAD);
    }

    /** Where a point of the rig will be. */
    Vector3d predict(Vector3dc point, double timeS, Vector3d predicted) {
        return point.rotateY(yawIn(timeS), predicted).mul(size).add(place).fma(timeS, velocity);
    }

    /** The ground's speed under a point this far from the body's middle, at most, in the rig's metres. */
    double groundSpeedMps(double radiusM) {
        return velocity.length() / size + Math.abs(turnRadps) * radiusM;
    }
}
