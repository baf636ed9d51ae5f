package org.stridelab.runtime.scene;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Straight bars between two points. */
public final class Rods {
    private Rods() {}

    public static void add(
            Scene scene, Scene.Layer layer, Shape cube, int tint, Vector3fc from, Vector3fc to, float thicknessM) {
        float x = to.x() - from.x();
        float y = to.y() - from.y();
        float z = to.z() - from.z();
        float lengthM = Vector3f.length(x, y, z);
        if (lengthM > 1e-4f) {
            boolean upright = Math.abs(y) > 0.99f * lengthM;
            scene.add(layer, cube, tint)
                    .translate(from)
                    .rotateTowards(x, y, z, upright ? 1 : 0, upright ? 0 : 1, 0)
                    .translate(0, 0, lengthM / 2)
                    .scale(thicknessM, thicknessM, lengthM);
        }
    }
}
