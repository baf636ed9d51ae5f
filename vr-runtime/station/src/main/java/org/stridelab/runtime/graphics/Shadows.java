package org.stridelab.runtime.graphics;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The landscape's shadows around the participant. Nothing in them moves, so they are drawn again only every 40 m. */
final class Shadows {
    /** Toward the sun, which stands behind and to the left of somebody at a course's start. */
    static final Vector3fc SUN = new Vector3f(-0.52f, 0.74f, 0.42f).normalize();

    static final float FADE_FROM_M = 85;
    static final float FADE_TO_M = 115;
    static final int PIXELS = 2048;

    private static final float LEEWAY_M = 40;
    private static final float HALF_WIDTH_M = FADE_TO_M + LEEWAY_M;
    private static final float HALF_DEPTH_M = 300;

    private final Shader shader;
    private final Gpu.ShadowMap map;
    private final Matrix4f worldToSun = new Matrix4f().setLookAt(SUN.x(), SUN.y(), SUN.z(), 0, 0, 0, 0, 1, 0);
    private final Matrix4f worldToShadow = new Matrix4f();
    private final Vector3f centre = new Vector3f();
    private final Vector3f seenFromSun = new Vector3f();
    private @Nullable LandscapeMesh drawn;

    Shadows(Gpu gpu) {
        shader = new Shader(gpu, "shadow", false);
        map = gpu.shadowMap(PIXELS);
    }

    void follow(LandscapeMesh landscape, Vector3fc eye) {
        if (landscape.equals(drawn) && centre.distance(eye) < LEEWAY_M) {
            return;
        }
        drawn = landscape;
        centre.set(eye);
        // Moving by whole texels leaves every shadow's edge where it was.
        float texelM = 2 * HALF_WIDTH_M / PIXELS;
        Vector3f at = worldToSun
                .transformPosition(eye, seenFromSun)
                .div(texelM)
                .round()
                .mul(texelM);
        worldToShadow
                .setOrthoSymmetric(2 * HALF_WIDTH_M, 2 * HALF_WIDTH_M, -HALF_DEPTH_M, HALF_DEPTH_M)
                .translate(at.negate())
                .mul(worldToSun);
        map.beginDrawing();
        shader.use().set("worldToClip", worldToShadow);
        landscape.draw(worldToShadow, eye, 2 * HALF_DEPTH_M);
    }

    Matrix4fc worldToShadow() {
        return worldToShadow;
    }

    void bind() {
        map.bind();
    }
}
