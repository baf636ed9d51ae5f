package org.stridelab.browser.gl;

import static org.teavm.jso.webgl.WebGLRenderingContext.ACTIVE_UNIFORMS;
import static org.teavm.jso.webgl.WebGLRenderingContext.FRAGMENT_SHADER;
import static org.teavm.jso.webgl.WebGLRenderingContext.LINK_STATUS;
import static org.teavm.jso.webgl.WebGLRenderingContext.VERTEX_SHADER;

import java.util.HashMap;
import java.util.Map;
import org.stridelab.runtime.graphics.SetupException;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.webgl.WebGL2RenderingContext;
import org.teavm.jso.webgl.WebGLProgram;
import org.teavm.jso.webgl.WebGLShader;
import org.teavm.jso.webgl.WebGLUniformLocation;

/** A pair of shaders, and the values that their uniforms have. */
final class WebGlProgram {
    private static final String HEADER =
            "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DShadow;\n";

    private static final class Uniform {
        private final WebGLUniformLocation location;
        /** A uniform starts at zero too. */
        private final float[] values = new float[16];

        Uniform(WebGLUniformLocation location) {
            this.location = location;
        }

        /** Whether they differ from what it had. */
        boolean take(float[] wanted, int count) {
            boolean changed = false;
            for (int index = 0; index < count; index++) {
                changed |= values[index] != wanted[index];
                values[index] = wanted[index];
            }
            return changed;
        }
    }

    private final WebGL2RenderingContext gl;
    private final WebGLProgram program;
    private final Map<String, Uniform> uniforms = new HashMap<>();

    WebGlProgram(WebGL2RenderingContext gl, String vertexShader, String fragmentShader) {
        this.gl = gl;
        program = gl.createProgram();
        String log = attach(VERTEX_SHADER, vertexShader) + attach(FRAGMENT_SHADER, fragmentShader);
        gl.linkProgram(program);
        if (!gl.getProgramParameterb(program, LINK_STATUS)) {
            throw new SetupException("This browser's graphics refused a shader. It said: "
                    + (log + gl.getProgramInfoLog(program)).strip());
        }
        for (int index = gl.getProgramParameteri(program, ACTIVE_UNIFORMS) - 1; index >= 0; index--) {
            String name = gl.getActiveUniform(program, index).getName();
            uniforms.put(name, new Uniform(gl.getUniformLocation(program, name)));
        }
    }

    void use() {
        gl.useProgram(program);
    }

    void set(String name, float[] values, int count, SharedFloats through) {
        Uniform uniform = uniforms.get(name);
        if (uniform != null && uniform.take(values, count)) {
            setUniform(gl, uniform.location, through.holding(values, count), count);
        }
    }

    /** Returns what the compiler said. */
    private String attach(int kind, String source) {
        WebGLShader shader = gl.createShader(kind);
        gl.shaderSource(shader, HEADER + source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        String log = gl.getShaderInfoLog(shader);
        gl.deleteShader(shader);
        return log;
    }

    @JSBody(
            params = {"gl", "at", "values", "count"},
            script = """
            if (count === 1) gl.uniform1fv(at, values, 0, 1);
            else if (count === 3) gl.uniform3fv(at, values, 0, 3);
            else gl.uniformMatrix4fv(at, false, values, 0, 16);""")
    private static native void setUniform(
            WebGL2RenderingContext gl, WebGLUniformLocation at, Float32Array values, int count);
}
