package org.stridelab.runtime.legs;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** How the body is carried over its place: tilted with the ground, and sunk as far as its legs need. */
final class Posture {
    /** As a share of the hips' height. */
    static final double DEEPEST_SINK = 0.35;

    private static final double STEEPEST_SLOPE = 0.7;
    private static final double TILT_LAG_S = 0.12;
    private static final double RISE_LAG_S = 0.07;
    private static final double RUNNING_LEAN_RAD = 0.18;

    /** In hip heights a second. After a sudden start, a foot had better let go than pull the body down. */
    private static final double FASTEST_SINKING = 2.6;

    private final Rig rig;
    private final Ground ground;
    private final Motion motion;
    private final double radiusM;
    private final double pivotM;
    private final double longShare;
    private final double wideShare;
    private final double deepestCrouchM;
    private final Matrix4d frame = new Matrix4d();
    private final Vector3d slope = new Vector3d();
    private final Vector3d ownSlope = new Vector3d();
    private double leanRad;
    private double crouchM;
    private double sunkM;

    Posture(Rig rig, Ground ground, Motion motion) {
        this.rig = rig;
        this.ground = ground;
        this.motion = motion;
        radiusM = rig.radiusM();
        pivotM = rig.least(leg -> leg.hip().y());
        // A body on a long or wide stand lies parallel to the ground, and one on a small stand stays upright.
        double longM =
                rig.most(leg -> leg.rest().z()) - rig.least(leg -> leg.rest().z());
        double wideM =
                rig.most(leg -> leg.rest().x()) - rig.least(leg -> leg.rest().x());
        longShare = Curves.ramp(longM / pivotM, 0.3, 0.9);
        wideShare = Curves.ramp(wideM / pivotM, 0.3, 0.9);
        deepestCrouchM = Math.max(0, rig.least(leg -> 0.7 * leg.hipHeightM() - leg.foldedM()));
    }

    /** In the rig's metres. */
    void crouch(double depthM) {
        crouchM = Curves.clamp(depthM, 0, deepestCrouchM);
    }

    /** Takes the frame to the body's new place, not yet sunk. */
    void tilt(double running, double elapsedS) {
        double share = Curves.catchUp(elapsedS, TILT_LAG_S);
        slope.x += share * (slopeToward(1, 0) - slope.x);
        slope.z += share * (slopeToward(0, 1) - slope.z);
        slope.rotateY(-motion.yaw(), ownSlope);
        double uphillRad = Math.atan(-ownSlope.z);
        leanRad += share * (RUNNING_LEAN_RAD * running + 0.4 * uphillRad - leanRad);
        frame.translation(motion.place())
                .rotateY(motion.yaw())
                .scale(motion.size())
                .translate(0, pivotM - crouchM, 0)
                .rotateX(longShare * uphillRad - (1 - longShare) * leanRad)
                .rotateZ(wideShare * Math.atan(ownSlope.x))
                .translate(0, -pivotM, 0);
    }

    /** Sinks quickly as far as is needed, and eases toward what is wished. Both are in the rig's metres. */
    void sink(double neededM, double wishedM, double elapsedS) {
        double mostM = Math.min(DEEPEST_SINK * rig.hipHeightM(), sunkM + FASTEST_SINKING * rig.hipHeightM() * elapsedS);
        sunkM += Curves.catchUp(elapsedS, RISE_LAG_S) * (Math.max(0, wishedM - crouchM) - sunkM);
        sunkM = Math.min(Math.max(sunkM, neededM), mostM);
        frame.translateLocal(0, -sunkM * motion.size(), 0);
    }

    /** From the standing rig to the world. */
    Matrix4dc frame() {
        return frame;
    }

    /** The ground's rise for each metre of x and of z. */
    Vector3dc slope() {
        return slope;
    }

    /** Of the gentler side, since a kerb or an edge on one side is no slope. */
    private double slopeToward(double x, double z) {
        Vector3dc at = motion.place();
        double stepM = radiusM * motion.size();
        double middle = ground.heightAt(at.x(), at.z());
        double before = (middle - ground.heightAt(at.x() - stepM * x, at.z() - stepM * z)) / stepM;
        double after = (ground.heightAt(at.x() + stepM * x, at.z() + stepM * z) - middle) / stepM;
        double gentler = Double.isNaN(after) || Math.abs(before) < Math.abs(after) ? before : after;
        return Math.abs(gentler) <= STEEPEST_SLOPE ? gentler : 0;
    }
}
