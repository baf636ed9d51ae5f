package org.stridelab.runtime.legs;

import org.joml.Vector3dc;

/** A leg as it is to be drawn, in the world. */
public interface Limb {
    Vector3dc hip();

    Vector3dc knee();

    Vector3dc ankle();

    /** The ankle's height over the sole, which grows with the leg. */
    double ankleHeightM();

    /** Where the toes point: 0 toward -z, positive to the left. */
    double footYaw();

    /** Positive with the toes up. */
    double footPitch();
}
