package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT16;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glDrawBuffer;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glReadBuffer;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glViewport;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The landscape's shadows around the participant. Nothing in them moves, so they are drawn again only every 40 m. */
final class Shadows {
    /** Toward the sun, which stands behind and to the left of somebody at a course's start. */
    static final Vector3fc SUN = new Vector3f(-0.52f, 0.74f, 0.42f).normalize();

    static final int TEXTURE_UNIT = 1;
    static final float FADE_FROM_M = 85;
    static final float FADE_TO_M = 115;

    private static final int PIXELS = 2048;
    private static final float LEEWAY_M = 40;
    private static final float HALF_WIDTH_M = FADE_TO_M + LEEWAY_M;
    private static final float HALF_DEPTH_M = 300;

    private final Shader shader = new Shader("shadow", "shadow");
    private final int texture = glGenTextures();
    private final int framebuffer = glGenFramebuffers();
    private final Matrix4f worldToSun = new Matrix4f().setLookAt(SUN.x(), SUN.y(), SUN.z(), 0, 0, 0, 0, 1, 0);
    private final Matrix4f worldToShadow = new Matrix4f();
    private final Vector3f centre = new Vector3f();
    private final Vector3f seenFromSun = new Vector3f();
    private @Nullable LandscapeMesh drawn;

    Shadows() {
        bind();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, PIXELS, PIXELS, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0L);
        Pictures.smooth(GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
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
                .setOrtho(
                        at.x - HALF_WIDTH_M,
                        at.x + HALF_WIDTH_M,
                        at.y - HALF_WIDTH_M,
                        at.y + HALF_WIDTH_M,
                        -at.z - HALF_DEPTH_M,
                        -at.z + HALF_DEPTH_M)
                .mul(worldToSun);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, PIXELS, PIXELS);
        glClear(GL_DEPTH_BUFFER_BIT);
        shader.use().set("worldToClip", worldToShadow);
        landscape.bind();
        landscape.draw(worldToShadow, eye, 2 * HALF_DEPTH_M);
    }

    Matrix4fc worldToShadow() {
        return worldToShadow;
    }

    void bind() {
        glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT);
        glBindTexture(GL_TEXTURE_2D, texture);
    }
}
