package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glVertexAttribDivisor;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import java.nio.ByteBuffer;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.lwjgl.BufferUtils;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Scene;

/** The place and tint of each of a scene's items, uploaded once for all of a frame's views. */
final class Placements {
    /** Stands for the landscape, which is neither moved nor tinted. */
    static final int UNMOVED = -1;

    private static final Matrix4fc IDENTITY = new Matrix4f();
    private static final int FIRST_ATTRIBUTE = 3;
    private static final int VECTORS_EACH = 5;
    private static final int VECTOR_BYTES = 4 * Float.BYTES;
    private static final int BYTES_EACH = VECTORS_EACH * VECTOR_BYTES;

    private final int buffer = glGenBuffers();
    private ByteBuffer bytes = BufferUtils.createByteBuffer(512 * BYTES_EACH);

    void upload(Scene scene) {
        int needed = (scene.itemCount() + 1) * BYTES_EACH;
        if (bytes.capacity() < needed) {
            bytes = BufferUtils.createByteBuffer(2 * needed);
        }
        bytes.clear();
        put(IDENTITY, Colours.UNTINTED);
        for (int index = 0; index < scene.itemCount(); index++) {
            put(scene.item(index).place(), scene.item(index).tint());
        }
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, bytes.flip(), GL_STREAM_DRAW);
    }

    /** Makes the bound mesh's instances start at an item. */
    void startAt(int item) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        for (int vector = 0; vector < VECTORS_EACH; vector++) {
            glEnableVertexAttribArray(FIRST_ATTRIBUTE + vector);
            glVertexAttribDivisor(FIRST_ATTRIBUTE + vector, 1);
            glVertexAttribPointer(
                    FIRST_ATTRIBUTE + vector,
                    4,
                    GL_FLOAT,
                    false,
                    BYTES_EACH,
                    (item + 1L) * BYTES_EACH + (long) vector * VECTOR_BYTES);
        }
    }

    private void put(Matrix4fc place, int tint) {
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 4; row++) {
                bytes.putFloat(place.get(column, row));
            }
        }
        bytes.putFloat((tint >> 16 & 0xFF) / 255f)
                .putFloat((tint >> 8 & 0xFF) / 255f)
                .putFloat((tint & 0xFF) / 255f)
                .putFloat((tint >>> 24) / 255f);
    }
}
