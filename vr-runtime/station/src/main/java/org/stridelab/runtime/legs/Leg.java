package org.stridelab.runtime.legs;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A leg of a rig that stands at the origin and faces -z.
 *
 * @param knee the direction toward which the knee bends
 * @param rest where the sole rests
 * @param group counted from 0
 */
record Leg(Vector3dc hip, double upperM, double lowerM, Vector3dc knee, Vector3dc rest, int group) {
    /** A knee snaps as it straightens, so the last of the length is not used. */
    private static final double REACH_SHARE = 0.99;

    private static final double ANKLE_SHARE = 0.08;
    private static final double FOLDED_SHARE = 0.05;

    double lengthM() {
        return upperM + lowerM;
    }

    /** The ankle's height over the sole. */
    double ankleM() {
        return ANKLE_SHARE * lengthM();
    }

    /** The furthest from hip to ankle. */
    double reachM() {
        return REACH_SHARE * lengthM();
    }

    /** The nearest from hip to ankle. */
    double foldedM() {
        return Math.abs(upperM - lowerM) + FOLDED_SHARE * lengthM();
    }

    /** Over the ankle. */
    double hipHeightM() {
        return hip.y() - ankleM();
    }

    /** How far the resting foot is from the point under the hip. */
    double splayM() {
        return Math.hypot(rest.x() - hip.x(), rest.z() - hip.z());
    }

    /** How far from the point under the hip the foot can stand, when the body has sunk this much. */
    double rangeM(double sunkM) {
        double heightM = hipHeightM() - sunkM;
        return Math.sqrt(Math.max(0, reachM() * reachM() - heightM * heightM));
    }

    /** The longest stride about the resting place that fits in every direction. */
    double strideM(double sunkM) {
        return 2 * (rangeM(sunkM) - splayM());
    }

    Vector3d hipToRestingAnkle() {
        return new Vector3d(rest).add(0, ankleM(), 0).sub(hip);
    }
}
