package org.stridelab.runtime.window;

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

import org.lwjgl.opengl.ARBInvalidateSubdata;
import org.lwjgl.opengl.GL;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.Renderer;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Scene;

/** Draws views into textures of one size and format: directly with one sample, and else through a buffer of its own. */
public final class EyeCanvas implements AutoCloseable {
    private final int width;
    private final int height;
    private final boolean multisampled;
    private final boolean canDiscard = GL.getCapabilities().glInvalidateFramebuffer != 0;
    private final int[] framebuffers = new int[2];
    private final int[] renderbuffers = new int[2];
    private final int[] discarded = new int[1];

    public EyeCanvas(int width, int height, int format, int samples) {
        this.width = width;
        this.height = height;
        multisampled = samples > 1;
        glGenFramebuffers(framebuffers);
        glGenRenderbuffers(renderbuffers);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
        attach(renderbuffers[0], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, multisampled ? samples : 0);
        if (multisampled) {
            attach(renderbuffers[1], GL_COLOR_ATTACHMENT0, format, samples);
            if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
                close();
                throw new SetupException(
                        "The graphics card cannot draw " + width + " x " + height + " pixels for an eye with " + samples
                                + " samples each. Lower --antialiasing or --resolution.");
            }
        }
    }

    public void draw(Renderer renderer, Scene scene, Camera camera, int texture) {
        // A runtime's texture is ours only for this frame, so it does not stay attached.
        attachTexture(texture);
        OpenGl.beginView(framebuffers[0], width, height);
        discard(GL_COLOR_ATTACHMENT0);
        renderer.draw(scene, camera);
        discard(GL_DEPTH_ATTACHMENT);
        if (multisampled) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        attachTexture(0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

    @Override
    public void close() {
        glDeleteFramebuffers(framebuffers);
        glDeleteRenderbuffers(renderbuffers);
    }

    private void attachTexture(int texture) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[multisampled ? 1 : 0]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }

    /** Tells the card that it need not fetch or keep a buffer's content. */
    private void discard(int attachment) {
        if (canDiscard && (multisampled || attachment == GL_DEPTH_ATTACHMENT)) {
            discarded[0] = attachment;
            ARBInvalidateSubdata.glInvalidateFramebuffer(GL_FRAMEBUFFER, discarded);
        }
    }

    private void attach(int renderbuffer, int as, int format, int samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, as, GL_RENDERBUFFER, renderbuffer);
    }
}
