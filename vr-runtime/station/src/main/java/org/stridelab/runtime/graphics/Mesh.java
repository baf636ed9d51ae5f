package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_BYTE;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glBufferSubData;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import java.nio.ByteBuffer;
import java.util.List;
import org.lwjgl.system.MemoryUtil;
import org.stridelab.runtime.scene.Shape;

/** Shapes on the graphics card, one after the other. */
final class Mesh {
    private final int layout = glGenVertexArrays();
    private final int buffer = glGenBuffers();

    Mesh(List<Shape> shapes) {
        glBindVertexArray(layout);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(
                GL_ARRAY_BUFFER,
                shapes.stream().mapToLong(Shape::cornerCount).sum() * Shape.CORNER_BYTES,
                GL_STATIC_DRAW);
        long offset = 0;
        for (Shape shape : shapes) {
            ByteBuffer corners = MemoryUtil.memAlloc(shape.cornerCount() * Shape.CORNER_BYTES);
            shape.copyTo(corners);
            glBufferSubData(GL_ARRAY_BUFFER, offset, corners.flip());
            offset += corners.limit();
            MemoryUtil.memFree(corners);
        }
        glVertexAttribPointer(0, 3, GL_FLOAT, false, Shape.CORNER_BYTES, 0);
        glVertexAttribPointer(1, 3, GL_BYTE, true, Shape.CORNER_BYTES, 12);
        glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, true, Shape.CORNER_BYTES, 16);
        for (int attribute = 0; attribute < 3; attribute++) {
            glEnableVertexAttribArray(attribute);
        }
    }

    void bind() {
        glBindVertexArray(layout);
    }

    void delete() {
        glDeleteVertexArrays(layout);
        glDeleteBuffers(buffer);
    }
}
