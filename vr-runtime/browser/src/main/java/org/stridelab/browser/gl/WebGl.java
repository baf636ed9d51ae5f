package org.stridelab.browser.gl;

import static org.teavm.jso.webgl.WebGLRenderingContext.ARRAY_BUFFER;
import static org.teavm.jso.webgl.WebGLRenderingContext.BLEND;
import static org.teavm.jso.webgl.WebGLRenderingContext.BYTE;
import static org.teavm.jso.webgl.WebGLRenderingContext.CLAMP_TO_EDGE;
import static org.teavm.jso.webgl.WebGLRenderingContext.CULL_FACE;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_ATTACHMENT;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_BUFFER_BIT;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_COMPONENT16;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_TEST;
import static org.teavm.jso.webgl.WebGLRenderingContext.FLOAT;
import static org.teavm.jso.webgl.WebGLRenderingContext.FRAMEBUFFER;
import static org.teavm.jso.webgl.WebGLRenderingContext.LEQUAL;
import static org.teavm.jso.webgl.WebGLRenderingContext.LINEAR;
import static org.teavm.jso.webgl.WebGLRenderingContext.LINEAR_MIPMAP_LINEAR;
import static org.teavm.jso.webgl.WebGLRenderingContext.ONE;
import static org.teavm.jso.webgl.WebGLRenderingContext.ONE_MINUS_SRC_ALPHA;
import static org.teavm.jso.webgl.WebGLRenderingContext.RGBA;
import static org.teavm.jso.webgl.WebGLRenderingContext.STATIC_DRAW;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_2D;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_MIN_FILTER;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_WRAP_S;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_WRAP_T;
import static org.teavm.jso.webgl.WebGLRenderingContext.TRIANGLES;
import static org.teavm.jso.webgl.WebGLRenderingContext.UNSIGNED_BYTE;

import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.graphics.Gpu;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Shape;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.typedarrays.Int32Array;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.typedarrays.Uint8Array;
import org.teavm.jso.webgl.WebGL2RenderingContext;
import org.teavm.jso.webgl.WebGLBuffer;
import org.teavm.jso.webgl.WebGLFramebuffer;
import org.teavm.jso.webgl.WebGLTexture;
import org.teavm.jso.webgl.WebGLVertexArrayObject;
import org.teavm.model.Program;

/** The graphics card of a canvas. It is good until the canvas loses its context. */
public final class WebGl implements Gpu {
    private static final int PLACEMENT_BYTES = PLACEMENT_FLOATS * Float.BYTES;

    private final WebGL2RenderingContext gl;
    private final WebGLBuffer placements;
    private final SharedFloats arguments = new SharedFloats(16);
    private final float[] range = new float[2];
    private SharedFloats staged = new SharedFloats(PLACEMENT_FLOATS);
    /** A call costs far more than it does natively, and the renderer repeats many. */
    private @Nullable Program inUse;

    private @Nullable Texture bound;
    private boolean blending;
    private boolean writingDepth = true;

    public WebGl(WebGL2RenderingContext gl) {
        this.gl = gl;
        placements = gl.createBuffer();
        gl.enable(DEPTH_TEST);
        gl.enable(CULL_FACE);
        gl.depthFunc(LEQUAL);
        gl.blendFunc(ONE, ONE_MINUS_SRC_ALPHA);
    }

    /** Makes a framebuffer the target, or for null the canvas, and clears all its depths. Both eyes share one. */
    public void beginViews(@Nullable WebGLFramebuffer framebuffer) {
        gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
        setDepthRange(0, 1);
        setMode(blending, true);
        gl.clear(DEPTH_BUFFER_BIT);
    }

    @Override
    public Program program(String vertexShader, String fragmentShader) {
        WebGlProgram program = new WebGlProgram(gl, vertexShader, fragmentShader);
        return new Program() {
            @Override
            public void use() {
                if (!equals(inUse)) {
                    inUse = this;
                    program.use();
                }
            }

            @Override
            public void set(String uniform, float[] values, int count) {
                program.set(uniform, values, count, arguments);
            }
        };
    }

    @Override
    public Mesh mesh(byte[] corners) {
        return new GlMesh(corners);
    }

    @Override
    public Texture texture(Picture picture) {
        Texture texture = new GlTexture(LINEAR_MIPMAP_LINEAR);
        int[] pixels = new int[picture.columns() * picture.rows()];
        picture.copyTo(IntBuffer.wrap(pixels));
        Uint8Array bytes = new Uint8Array(Int32Array.copyFromJavaArray(pixels).getBuffer());
        gl.texImage2D(TEXTURE_2D, 0, RGBA, picture.columns(), picture.rows(), 0, RGBA, UNSIGNED_BYTE, bytes);
        gl.generateMipmap(TEXTURE_2D);
        return texture;
    }

    @Override
    public ShadowMap shadowMap(int pixels) {
        GlTexture texture = new GlTexture(LINEAR);
        gl.texStorage2D(TEXTURE_2D, 1, DEPTH_COMPONENT16, pixels, pixels);
        gl.texParameteri(
                TEXTURE_2D, WebGL2RenderingContext.TEXTURE_COMPARE_MODE, WebGL2RenderingContext.COMPARE_REF_TO_TEXTURE);
        WebGLFramebuffer framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(FRAMEBUFFER, DEPTH_ATTACHMENT, TEXTURE_2D, texture.name, 0);
        gl.bindFramebuffer(FRAMEBUFFER, null);
        return new ShadowMap() {
            @Override
            public void bind() {
                texture.bind();
            }

            @Override
            public void beginDrawing() {
                beginViews(framebuffer);
                gl.viewport(0, 0, pixels, pixels);
            }
        };
    }

    @Override
    public void setPlacements(float[] values, int count) {
        if (staged.capacity() < values.length) {
            staged = new SharedFloats(values.length);
        }
        gl.bindBuffer(ARRAY_BUFFER, placements);
        stream(gl, staged.holding(values, count * PLACEMENT_FLOATS), count * PLACEMENT_FLOATS);
    }

    @Override
    public void setMode(boolean blends, boolean writesDepth) {
        if (blends && !blending) {
            gl.enable(BLEND);
        } else if (blending && !blends) {
            gl.disable(BLEND);
        }
        if (writesDepth != writingDepth) {
            gl.depthMask(writesDepth);
        }
        blending = blends;
        writingDepth = writesDepth;
    }

    @Override
    public void setDepthRange(float near, float far) {
        range[0] = near;
        range[1] = far;
        depthRange(gl, arguments.holding(range, 2));
    }

    @JSBody(
            params = {"gl", "values", "count"},
            script = "gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW, 0, count);")
    private static native void stream(WebGL2RenderingContext gl, Float32Array values, int count);

    @JSBody(
            params = {"gl", "range"},
            script = "gl.depthRange(range[0], range[1]);")
    private static native void depthRange(WebGL2RenderingContext gl, Float32Array range);

    private final class GlTexture implements Texture {
        private final WebGLTexture name = gl.createTexture();

        GlTexture(int filterWhenSmall) {
            bind();
            gl.texParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, filterWhenSmall);
            gl.texParameteri(TEXTURE_2D, TEXTURE_WRAP_S, CLAMP_TO_EDGE);
            gl.texParameteri(TEXTURE_2D, TEXTURE_WRAP_T, CLAMP_TO_EDGE);
        }

        @Override
        public void bind() {
            if (!equals(bound)) {
                bound = this;
                gl.bindTexture(TEXTURE_2D, name);
            }
        }

        @Override
        public void delete() {
            gl.deleteTexture(name);
        }
    }

    private final class GlMesh implements Mesh {
        private final WebGLVertexArrayObject layout = gl.createVertexArray();
        private final WebGLBuffer buffer = gl.createBuffer();
        private final int corners;
        private int pointedAt = -1;

        GlMesh(byte[] bytes) {
            corners = bytes.length / Shape.CORNER_BYTES;
            gl.bindVertexArray(layout);
            gl.bindBuffer(ARRAY_BUFFER, buffer);
            gl.bufferData(ARRAY_BUFFER, Int8Array.copyFromJavaArray(bytes), STATIC_DRAW);
            gl.vertexAttribPointer(0, 3, FLOAT, false, Shape.CORNER_BYTES, 0);
            gl.vertexAttribPointer(1, 3, BYTE, true, Shape.CORNER_BYTES, 12);
            gl.vertexAttribPointer(2, 4, UNSIGNED_BYTE, true, Shape.CORNER_BYTES, 16);
            for (int attribute = 0; attribute < 8; attribute++) {
                gl.enableVertexAttribArray(attribute);
                gl.vertexAttribDivisor(attribute, attribute < 3 ? 0 : 1);
            }
        }

        @Override
        public void draw(int firstPlacement, int count) {
            gl.bindVertexArray(layout);
            if (firstPlacement != pointedAt) {
                pointedAt = firstPlacement;
                gl.bindBuffer(ARRAY_BUFFER, placements);
                for (int vector = 0; vector < 5; vector++) {
                    int offset = firstPlacement * PLACEMENT_BYTES + 4 * Float.BYTES * vector;
                    gl.vertexAttribPointer(3 + vector, 4, FLOAT, false, PLACEMENT_BYTES, offset);
                }
            }
            gl.drawArraysInstanced(TRIANGLES, 0, corners, count);
        }

        @Override
        public void delete() {
            gl.deleteVertexArray(layout);
            gl.deleteBuffer(buffer);
        }
    }
}
