package org.stridelab.browser.xr;

import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.stridelab.browser.gl.SharedFloats;

/** Reads poses without making garbage. */
final class Poses {
    final Vector3f position = new Vector3f();
    final Quaternionf orientation = new Quaternionf();
    private final SharedFloats values = new SharedFloats(7);

    /** Whether its position was measured. */
    boolean read(WebXr.Pose pose) {
        boolean measured = WebXr.read(pose, values.view());
        position.set(values.get(0), values.get(1), values.get(2));
        orientation.set(values.get(3), values.get(4), values.get(5), values.get(6));
        return measured;
    }
}
