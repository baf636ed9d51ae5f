package org.stridelab.runtime.legs;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Casts the places where feet belong onto the ground. */
record Footholds(Rig rig, Ground ground, Motion motion, Posture posture) {
    private static final int TRIES = 6;
    private static final double HIGHEST_STEP = 0.45;
    private static final double LOWEST_STEP = 0.85 * Posture.DEEPEST_SINK;

    /** How much the slope may change before the body gets there. */
    private static final double UNFORESEEN_SLOPE = 0.5;

    /**
     * Puts a spot on the ground, for a foot that lands in this time. From a void, a wall or a drop it is drawn in
     * toward the body. Where that does not help, it stays in the air at the floor's level and the answer is false.
     */
    boolean cast(Vector3d spot, double inS) {
        double bodyX = motion.place().x() + inS * motion.velocity().x();
        double bodyZ = motion.place().z() + inS * motion.velocity().z();
        double slackM = UNFORESEEN_SLOPE * inS * motion.velocity().length();
        for (int tried = 0; tried < TRIES; tried++) {
            double inward = tried / (TRIES - 1.0);
            double x = spot.x + inward * (bodyX - spot.x);
            double z = spot.z + inward * (bodyZ - spot.z);
            double height = heightAt(x, z, slackM);
            if (!Double.isNaN(height)) {
                spot.set(x, height, z);
                return true;
            }
        }
        spot.y = floorAt(spot.x, spot.z);
        return false;
    }

    /** NaN where there is nothing within a step up or down. */
    double heightAt(double x, double z, double slackM) {
        double height = ground.heightAt(x, z);
        double stepM = height - floorAt(x, z);
        double hipM = rig.hipHeightM() * motion.size();
        return stepM <= HIGHEST_STEP * hipM + slackM && stepM >= -LOWEST_STEP * hipM - slackM ? height : Double.NaN;
    }

    /** The plane that the body stands on. */
    double floorAt(double x, double z) {
        Vector3dc at = motion.place();
        return at.y() + posture.slope().dot(x - at.x(), 0, z - at.z());
    }
}
