package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_ACTIVE_UNIFORMS;
import static org.lwjgl.opengl.GL33C.GL_COMPILE_STATUS;
import static org.lwjgl.opengl.GL33C.GL_FRAGMENT_SHADER;
import static org.lwjgl.opengl.GL33C.GL_LINK_STATUS;
import static org.lwjgl.opengl.GL33C.GL_TRUE;
import static org.lwjgl.opengl.GL33C.GL_VERTEX_SHADER;
import static org.lwjgl.opengl.GL33C.glAttachShader;
import static org.lwjgl.opengl.GL33C.glCompileShader;
import static org.lwjgl.opengl.GL33C.glCreateProgram;
import static org.lwjgl.opengl.GL33C.glCreateShader;
import static org.lwjgl.opengl.GL33C.glDeleteShader;
import static org.lwjgl.opengl.GL33C.glGetActiveUniformName;
import static org.lwjgl.opengl.GL33C.glGetProgramInfoLog;
import static org.lwjgl.opengl.GL33C.glGetProgrami;
import static org.lwjgl.opengl.GL33C.glGetShaderInfoLog;
import static org.lwjgl.opengl.GL33C.glGetShaderi;
import static org.lwjgl.opengl.GL33C.glGetUniformLocation;
import static org.lwjgl.opengl.GL33C.glLinkProgram;
import static org.lwjgl.opengl.GL33C.glShaderSource;
import static org.lwjgl.opengl.GL33C.glUniform1f;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.opengl.GL33C.glUniform2f;
import static org.lwjgl.opengl.GL33C.glUniform3f;
import static org.lwjgl.opengl.GL33C.glUniformMatrix4fv;
import static org.lwjgl.opengl.GL33C.glUseProgram;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.stridelab.protocols.files.Bundled;

/** A program from two of this package's resources. Colours stay in sRGB throughout, and are premultiplied. */
final class Shader {
    private final int program = glCreateProgram();
    private final Map<String, Integer> locations = new HashMap<>();
    private final float[] matrix = new float[16];

    Shader(String vertices, String pixels) {
        attach(GL_VERTEX_SHADER, vertices + ".vert");
        attach(GL_FRAGMENT_SHADER, pixels + ".frag");
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) != GL_TRUE) {
            throw refusal(pixels, glGetProgramInfoLog(program));
        }
        for (int index = 0; index < glGetProgrami(program, GL_ACTIVE_UNIFORMS); index++) {
            String name = glGetActiveUniformName(program, index, 64);
            locations.put(name, glGetUniformLocation(program, name));
        }
    }

    Shader use() {
        glUseProgram(program);
        return this;
    }

    Shader set(String name, Matrix4fc value) {
        glUniformMatrix4fv(at(name), false, value.get(matrix));
        return this;
    }

    Shader set(String name, Vector3fc value) {
        glUniform3f(at(name), value.x(), value.y(), value.z());
        return this;
    }

    Shader set(String name, float x, float y) {
        glUniform2f(at(name), x, y);
        return this;
    }

    Shader set(String name, float value) {
        glUniform1f(at(name), value);
        return this;
    }

    Shader setWhole(String name, int value) {
        glUniform1i(at(name), value);
        return this;
    }

    /** A driver drops a uniform that has no effect, and ignores what is set at -1. */
    private int at(String name) {
        return locations.getOrDefault(name, -1);
    }

    private void attach(int kind, String file) {
        int shader = glCreateShader(kind);
        glShaderSource(
                shader, "#version 330 core\n" + new String(Bundled.bytes(Shader.class, file), StandardCharsets.UTF_8));
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) != GL_TRUE) {
            throw refusal(file, glGetShaderInfoLog(shader));
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }

    private static SetupException refusal(String name, String log) {
        return new SetupException(
                "The graphics driver refused the shader " + name + ". Update the driver. It said: " + log.strip());
    }
}
