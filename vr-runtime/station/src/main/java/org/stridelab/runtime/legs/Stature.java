package org.stridelab.runtime.legs;

/** Tells a person's standing eye height from their crouching, by the height of their eyes over time. */
final class Stature {
    private static final double MIN_M = 1.1;
    private static final double MAX_M = 2.1;

    /** Slow enough that a hop adds little. */
    private static final double GROWING_LAG_S = 1;

    /** Undoes in time what hops and tiptoes have added, and is too slow to be seen in a crouch. */
    private static final double SHRINKING_MPS = 0.001;

    private static final double SLOUCH_M = 0.04;

    private double standingM = Double.NaN;
    private double nowM;

    void observe(double eyeHeightM, boolean grounded, double elapsedS) {
        nowM = eyeHeightM;
        if (Double.isNaN(standingM)) {
            standingM = eyeHeightM;
        } else if (grounded) {
            double growthM = Curves.catchUp(elapsedS, GROWING_LAG_S) * (eyeHeightM - standingM);
            standingM += Math.max(growthM, -SHRINKING_MPS * elapsedS);
        }
        standingM = Curves.clamp(standingM, MIN_M, MAX_M);
    }

    double standingM() {
        return standingM;
    }

    double crouchM() {
        return Math.max(0, standingM - SLOUCH_M - nowM);
    }
}
