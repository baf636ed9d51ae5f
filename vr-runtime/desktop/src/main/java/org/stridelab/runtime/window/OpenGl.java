package org.stridelab.runtime.window;

import static org.lwjgl.opengl.GL33C.GL_ACTIVE_UNIFORMS;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_BYTE;
import static org.lwjgl.opengl.GL33C.GL_CLAMP_TO_EDGE;
import static org.lwjgl.opengl.GL33C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT16;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRAGMENT_SHADER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_LEQUAL;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINEAR_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINK_STATUS;
import static org.lwjgl.opengl.GL33C.GL_MAX_SAMPLES;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_ONE;
import static org.lwjgl.opengl.GL33C.GL_ONE_MINUS_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_RENDERER;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_SCISSOR_TEST;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_S;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_T;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.GL_TRUE;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_SHORT;
import static org.lwjgl.opengl.GL33C.GL_VERTEX_SHADER;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glAttachShader;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBlendFunc;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glCompileShader;
import static org.lwjgl.opengl.GL33C.glCreateProgram;
import static org.lwjgl.opengl.GL33C.glCreateShader;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDeleteShader;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL33C.glDepthFunc;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDepthRange;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL33C.glDrawBuffer;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glGetActiveUniformName;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetProgramInfoLog;
import static org.lwjgl.opengl.GL33C.glGetProgrami;
import static org.lwjgl.opengl.GL33C.glGetShaderInfoLog;
import static org.lwjgl.opengl.GL33C.glGetString;
import static org.lwjgl.opengl.GL33C.glGetUniformLocation;
import static org.lwjgl.opengl.GL33C.glLinkProgram;
import static org.lwjgl.opengl.GL33C.glReadBuffer;
import static org.lwjgl.opengl.GL33C.glShaderSource;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glUniform1f;
import static org.lwjgl.opengl.GL33C.glUniform3f;
import static org.lwjgl.opengl.GL33C.glUniformMatrix4fv;
import static org.lwjgl.opengl.GL33C.glUseProgram;
import static org.lwjgl.opengl.GL33C.glVertexAttribDivisor;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;
import static org.lwjgl.opengl.GL33C.glViewport;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryUtil;
import org.stridelab.runtime.graphics.Gpu;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Shape;

/** The graphics card of this thread's OpenGL context. */
final class OpenGl implements Gpu {
    static final String GLSL_330 = "#version 330 core\n";

    private static final int PLACEMENT_BYTES = PLACEMENT_FLOATS * Float.BYTES;

    private record GlTexture(int name) implements Texture {
        @Override
        public void bind() {
            glActiveTexture(GL_TEXTURE0);
            glBindTexture(GL_TEXTURE_2D, name);
        }

        @Override
        public void delete() {
            glDeleteTextures(name);
        }
    }

    private final String shaderHeader;
    private final int placements = glGenBuffers();
    private FloatBuffer staged = BufferUtils.createFloatBuffer(0);

    OpenGl(String shaderHeader) {
        this.shaderHeader = shaderHeader;
    }

    /** Makes a framebuffer the target, and clears its depths. A runtime shares the context and may leave any state behind. */
    static void beginView(int framebuffer, int width, int height) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, width, height);
        glDisable(GL_FRAMEBUFFER_SRGB);
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glDepthFunc(GL_LEQUAL);
        glDepthRange(0, 1);
        glDepthMask(true);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    static String graphicsCard() {
        return String.valueOf(glGetString(GL_RENDERER));
    }

    /** As many samples as are wanted, or as the card has. */
    static int samples(int wanted) {
        return Math.max(1, Math.min(wanted, glGetInteger(GL_MAX_SAMPLES)));
    }

    @Override
    public Program program(String vertexShader, String fragmentShader) {
        return new GlProgram(shaderHeader + vertexShader, shaderHeader + fragmentShader);
    }

    @Override
    public Mesh mesh(byte[] corners) {
        return new GlMesh(corners);
    }

    @Override
    public Texture texture(Picture picture) {
        Texture texture = newTexture(GL_LINEAR_MIPMAP_LINEAR);
        IntBuffer copy = MemoryUtil.memAllocInt(picture.columns() * picture.rows());
        picture.copyTo(copy);
        glTexImage2D(
                GL_TEXTURE_2D,
                0,
                GL_RGBA8,
                picture.columns(),
                picture.rows(),
                0,
                GL_RGBA,
                GL_UNSIGNED_BYTE,
                copy.flip());
        MemoryUtil.memFree(copy);
        glGenerateMipmap(GL_TEXTURE_2D);
        return texture;
    }

    @Override
    public ShadowMap shadowMap(int pixels) {
        GlTexture texture = newTexture(GL_LINEAR);
        glTexImage2D(
                GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, pixels, pixels, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 0L);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        int framebuffer = glGenFramebuffers();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture.name(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        return new ShadowMap() {
            @Override
            public void bind() {
                texture.bind();
            }

            @Override
            public void beginDrawing() {
                beginView(framebuffer, pixels, pixels);
            }
        };
    }

    @Override
    public void setPlacements(float[] values, int count) {
        if (staged.capacity() < values.length) {
            staged = BufferUtils.createFloatBuffer(values.length);
        }
        glBindBuffer(GL_ARRAY_BUFFER, placements);
        glBufferData(
                GL_ARRAY_BUFFER,
                staged.clear().put(values, 0, count * PLACEMENT_FLOATS).flip(),
                GL_STREAM_DRAW);
    }

    @Override
    public void setMode(boolean blends, boolean writesDepth) {
        if (blends) {
            glEnable(GL_BLEND);
        } else {
            glDisable(GL_BLEND);
        }
        glDepthMask(writesDepth);
    }

    @Override
    public void setDepthRange(float near, float far) {
        glDepthRange(near, far);
    }

    private static GlTexture newTexture(int filterWhenSmall) {
        GlTexture texture = new GlTexture(glGenTextures());
        texture.bind();
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filterWhenSmall);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        return texture;
    }

    private static final class GlProgram implements Program {
        private final int program = glCreateProgram();
        private final Map<String, Integer> locations = new HashMap<>();

        GlProgram(String vertexShader, String fragmentShader) {
            String log = attach(GL_VERTEX_SHADER, vertexShader) + attach(GL_FRAGMENT_SHADER, fragmentShader);
            glLinkProgram(program);
            if (glGetProgrami(program, GL_LINK_STATUS) != GL_TRUE) {
                throw new SetupException("The graphics driver refused a shader. Update the driver. It said: "
                        + (log + glGetProgramInfoLog(program)).strip());
            }
            for (int index = 0; index < glGetProgrami(program, GL_ACTIVE_UNIFORMS); index++) {
                String name = glGetActiveUniformName(program, index, 64);
                locations.put(name, glGetUniformLocation(program, name));
            }
        }

        @Override
        public void use() {
            glUseProgram(program);
        }

        @Override
        public void set(String uniform, float[] values, int count) {
            // OpenGL ignores what is set at -1.
            int location = locations.getOrDefault(uniform, -1);
            switch (count) {
                case 1 -> glUniform1f(location, values[0]);
                case 3 -> glUniform3f(location, values[0], values[1], values[2]);
                default -> glUniformMatrix4fv(location, false, values);
            }
        }

        /** Returns what the compiler said. */
        private String attach(int kind, String source) {
            int shader = glCreateShader(kind);
            glShaderSource(shader, source);
            glCompileShader(shader);
            glAttachShader(program, shader);
            String log = glGetShaderInfoLog(shader);
            glDeleteShader(shader);
            return log;
        }
    }

    private final class GlMesh implements Mesh {
        private final int layout = glGenVertexArrays();
        private final int buffer = glGenBuffers();
        private final int corners;
        private int pointedAt = -1;

        GlMesh(byte[] bytes) {
            corners = bytes.length / Shape.CORNER_BYTES;
            glBindVertexArray(layout);
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            ByteBuffer copy = MemoryUtil.memAlloc(bytes.length).put(bytes);
            glBufferData(GL_ARRAY_BUFFER, copy.flip(), GL_STATIC_DRAW);
            MemoryUtil.memFree(copy);
            glVertexAttribPointer(0, 3, GL_FLOAT, false, Shape.CORNER_BYTES, 0);
            glVertexAttribPointer(1, 3, GL_BYTE, true, Shape.CORNER_BYTES, 12);
            glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, true, Shape.CORNER_BYTES, 16);
            for (int attribute = 0; attribute < 8; attribute++) {
                glEnableVertexAttribArray(attribute);
                glVertexAttribDivisor(attribute, attribute < 3 ? 0 : 1);
            }
        }

        @Override
        public void draw(int firstPlacement, int count) {
            glBindVertexArray(layout);
            if (firstPlacement != pointedAt) {
                pointedAt = firstPlacement;
                glBindBuffer(GL_ARRAY_BUFFER, placements);
                for (int vector = 0; vector < 5; vector++) {
                    long offset = (long) firstPlacement * PLACEMENT_BYTES + 4L * Float.BYTES * vector;
                    glVertexAttribPointer(3 + vector, 4, GL_FLOAT, false, PLACEMENT_BYTES, offset);
                }
            }
            glDrawArraysInstanced(GL_TRIANGLES, 0, corners, count);
        }

        @Override
        public void delete() {
            glDeleteVertexArrays(layout);
            glDeleteBuffers(buffer);
        }
    }
}
