package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_CLAMP_TO_EDGE;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINEAR_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAG_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_S;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_T;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;

import java.nio.IntBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lwjgl.system.MemoryUtil;
import org.stridelab.runtime.scene.Picture;

/** The pictures that are on the graphics card. Past a budget, the one that was drawn longest ago makes room. */
final class Pictures {
    private static final long MOST_PIXELS = 16_000_000;

    private final Map<Picture, Integer> textures = new LinkedHashMap<>(64, 0.75f, true);
    private long pixels;

    void bind(Picture picture) {
        glActiveTexture(GL_TEXTURE0);
        Integer texture = textures.get(picture);
        if (texture == null) {
            upload(picture);
        } else {
            glBindTexture(GL_TEXTURE_2D, texture);
        }
    }

    /** Sets the bound texture's filters and edges. */
    static void smooth(int whenSmall) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, whenSmall);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }

    private void upload(Picture picture) {
        pixels += sizeOf(picture);
        Iterator<Map.Entry<Picture, Integer>> oldestFirst = textures.entrySet().iterator();
        while (pixels > MOST_PIXELS && oldestFirst.hasNext()) {
            Map.Entry<Picture, Integer> oldest = oldestFirst.next();
            glDeleteTextures(oldest.getValue());
            pixels -= sizeOf(oldest.getKey());
            oldestFirst.remove();
        }
        int texture = glGenTextures();
        textures.put(picture, texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        IntBuffer copy = MemoryUtil.memAllocInt(sizeOf(picture));
        picture.copyTo(copy);
        glTexImage2D(
                GL_TEXTURE_2D,
                0,
                GL_RGBA8,
                picture.columns(),
                picture.rows(),
                0,
                GL_BGRA,
                GL_UNSIGNED_INT_8_8_8_8_REV,
                copy.flip());
        MemoryUtil.memFree(copy);
        glGenerateMipmap(GL_TEXTURE_2D);
        smooth(GL_LINEAR_MIPMAP_LINEAR);
    }

    private static int sizeOf(Picture picture) {
        return picture.columns() * picture.rows();
    }
}
