package org.stridelab.runtime.graphics;

import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Shape;

/**
 * All that the renderer needs of a graphics card, which is no more than WebGL 2 has. Back faces are culled, the depth test
 * passes what is as near or nearer, and colours are written as they are, with no conversion to sRGB.
 */
public interface Gpu {
    /** A placement is a matrix by columns, for attributes 3 to 6, and a tint, for attribute 7. */
    int PLACEMENT_FLOATS = 20;

    /** A vertex and a fragment shader. */
    interface Program {
        void use();

        /** Sets a float, vec3 or mat4 of the program in use, from 1, 3 or 16 values. An unknown name is ignored. */
        void set(String uniform, float[] values, int count);
    }

    /** Triangles, with their position, normal and colour in attributes 0 to 2. */
    interface Mesh {
        /** Draws it once for each of some placements in a row. */
        void draw(int firstPlacement, int count);

        void delete();
    }

    /** A program has at most one sampler, which reads the texture that was bound last. */
    interface Texture {
        void bind();

        void delete();
    }

    /** A square of 16-bit depths, for a sampler2DShadow. */
    interface ShadowMap {
        void bind();

        /** Clears it, and makes it the target of what is drawn next. */
        void beginDrawing();
    }

    /** The sources are valid as GLSL 3.30 and as GLSL ES 3.00, and lack the lines for the version and the precision. */
    Program program(String vertexShader, String fragmentShader);

    /** The corners are laid out as a {@link Shape}'s. */
    Mesh mesh(byte[] corners);

    /** With mipmaps. The pixels' bytes are uploaded as RGBA just as they lie, and the shader swaps red and blue. */
    Texture texture(Picture picture);

    ShadowMap shadowMap(int pixels);

    void setPlacements(float[] values, int count);

    /** Blending takes colours to be premultiplied. */
    void setMode(boolean blends, boolean writesDepth);

    void setDepthRange(float near, float far);
}
