package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT24;
import static org.lwjgl.opengl.GL33C.GL_DRAW_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_COMPLETE;
import static org.lwjgl.opengl.GL33C.GL_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindRenderbuffer;
import static org.lwjgl.opengl.GL33C.glBlitFramebuffer;
import static org.lwjgl.opengl.GL33C.glCheckFramebufferStatus;
import static org.lwjgl.opengl.GL33C.glDeleteFramebuffers;
import static org.lwjgl.opengl.GL33C.glDeleteRenderbuffers;
import static org.lwjgl.opengl.GL33C.glFramebufferRenderbuffer;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenRenderbuffers;
import static org.lwjgl.opengl.GL33C.glRenderbufferStorageMultisample;

import org.stridelab.runtime.scene.Scene;

/** An anti-aliased framebuffer, whose picture is handed on to a texture of the same size and format. */
public final class EyeCanvas implements AutoCloseable {
    private final int width;
    private final int height;
    private final int[] framebuffers = new int[2];
    private final int[] renderbuffers = new int[2];

    public EyeCanvas(int width, int height, int format, int samples) {
        this.width = width;
        this.height = height;
        glGenFramebuffers(framebuffers);
        glGenRenderbuffers(renderbuffers);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
        attach(renderbuffers[0], GL_COLOR_ATTACHMENT0, format, samples);
        attach(renderbuffers[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            close();
            throw new SetupException(
                    "The graphics card cannot draw " + width + " x " + height + " pixels for an eye with " + samples
                            + " samples each. Lower --antialiasing, or the resolution in the headset's software.");
        }
    }

    public void draw(Renderer renderer, Scene scene, Camera camera, int texture) {
        renderer.draw(scene, camera, framebuffers[0], width, height);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

    @Override
    public void close() {
        glDeleteFramebuffers(framebuffers);
        glDeleteRenderbuffers(renderbuffers);
    }

    private void attach(int renderbuffer, int as, int format, int samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, as, GL_RENDERBUFFER, renderbuffer);
    }
}
