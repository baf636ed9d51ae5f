package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.glMultiDrawArrays;

import java.nio.IntBuffer;
import org.joml.FrustumIntersection;
import org.joml.Intersectionf;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.lwjgl.BufferUtils;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Shape;

/** A landscape on the graphics card. Its tiles that are in sight are drawn in one call. */
final class LandscapeMesh {
    private final Landscape landscape;
    private final Mesh mesh;
    private final FrustumIntersection frustum = new FrustumIntersection();
    private final IntBuffer firsts;
    private final IntBuffer counts;

    LandscapeMesh(Landscape landscape) {
        this.landscape = landscape;
        mesh = new Mesh(landscape.tiles());
        firsts = BufferUtils.createIntBuffer(landscape.tiles().size());
        counts = BufferUtils.createIntBuffer(landscape.tiles().size());
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the tiles would cost a pass over them in each frame.
    boolean shows(Landscape other) {
        return landscape == other;
    }

    void bind() {
        mesh.bind();
    }

    /** Draws the tiles that are in a view and within a distance. */
    void draw(Matrix4fc worldToClip, Vector3fc eye, float sightM) {
        frustum.set(worldToClip, false);
        firsts.clear();
        counts.clear();
        int first = 0;

        for (int index = 0; index < landscape.tiles().size(); index++) {
            Shape tile = landscape.tiles().get(index);
            if (Intersectionf.testAabSphere(tile.least(), tile.most(), eye, sightM * sightM)
                    && frustum.testAab(tile.least(), tile.most())) {
                firsts.put(first);
                counts.put(tile.cornerCount());
            }
            first += tile.cornerCount();
        }
        if (firsts.position() > 0) {
            glMultiDrawArrays(GL_TRIANGLES, firsts.flip(), counts.flip());
        }
    }

    void delete() {
        mesh.delete();
    }
}
