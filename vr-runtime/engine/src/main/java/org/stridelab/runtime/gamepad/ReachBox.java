package org.stridelab.runtime.gamepad;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.input.MutablePose;

/** The space in which gamepad hands move. Its frame stands on the ground, with -z forward. */
public final class ReachBox {
    public static final double HALF_WIDTH_M = 0.7;
    public static final double NEAR_Z_M = -0.1;
    public static final double FAR_Z_M = -1.15;
    static final double LOW_M = 0.2;
    static final double HIGH_M = 2.1;

    private final double restHeightM;
    private final MutablePose pose = new MutablePose();

    public ReachBox(double restHeightM) {
        this.restHeightM = restHeightM;
    }

    public double restHeightM() {
        return restHeightM;
    }

    /** In the world. */
    public MutablePose pose() {
        return pose;
    }

    Vector3d fromWorld(Vector3d point) {
        return pose.orientation().transformInverse(point.sub(pose.position()));
    }

    static boolean holds(Vector3dc point) {
        return Math.abs(point.x()) <= HALF_WIDTH_M
                && point.z() <= NEAR_Z_M
                && point.z() >= FAR_Z_M
                && point.y() >= LOW_M
                && point.y() <= HIGH_M;
    }
}
