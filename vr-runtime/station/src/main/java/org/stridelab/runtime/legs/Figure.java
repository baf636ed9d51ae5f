package org.stridelab.runtime.legs;

import java.util.List;
import org.joml.Matrix4dc;

/** A rig's pose. It changes in place as the rig moves on. */
public interface Figure {
    /** From the rig, standing at the origin and facing -z, to the world. */
    Matrix4dc frame();

    /** In the rig file's order. */
    List<Limb> limbs();
}
