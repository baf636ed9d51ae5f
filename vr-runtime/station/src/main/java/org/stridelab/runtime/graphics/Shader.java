package org.stridelab.runtime.graphics;

import java.nio.charset.StandardCharsets;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.stridelab.protocols.files.Bundled;

/** A program from this package's resources. Colours stay in sRGB throughout, and are premultiplied. */
final class Shader {
    private final Gpu.Program program;
    private final float[] values = new float[16];

    /** One that does not dim has no work for the vignette and the veil in it. */
    Shader(Gpu gpu, String name, boolean dims) {
        String dimmed = dims ? source("dimmed.glsl") : "#define dimmed(colour, fromEye) colour\n";
        program = gpu.program(source(name + ".vert"), dimmed + source(name + ".frag"));
    }

    Shader use() {
        program.use();
        return this;
    }

    Shader set(String name, Matrix4fc value) {
        program.set(name, value.get(values), 16);
        return this;
    }

    Shader set(String name, Vector3fc value) {
        return set(name, value.x(), value.y(), value.z());
    }

    Shader set(String name, float x, float y, float z) {
        values[0] = x;
        values[1] = y;
        values[2] = z;
        program.set(name, values, 3);
        return this;
    }

    Shader set(String name, float value) {
        values[0] = value;
        program.set(name, values, 1);
        return this;
    }

    private static String source(String file) {
        return new String(Bundled.bytes(Shader.class, file), StandardCharsets.UTF_8);
    }
}
