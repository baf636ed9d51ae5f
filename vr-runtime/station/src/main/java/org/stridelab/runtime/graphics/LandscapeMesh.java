package org.stridelab.runtime.graphics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.FrustumIntersection;
import org.joml.Intersectionf;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Shape;

/** A landscape on the graphics card. Near tiles are drawn first, so that the card does not shade what they hide. */
final class LandscapeMesh {
    private record Tile(Shape shape, Vector3fc centre, Gpu.Mesh mesh) {}

    private final Landscape landscape;
    private final List<Tile> tiles = new ArrayList<>();
    private final FrustumIntersection frustum = new FrustumIntersection();

    LandscapeMesh(Gpu gpu, Landscape landscape) {
        this.landscape = landscape;
        for (Shape shape : landscape.tiles()) {
            tiles.add(new Tile(
                    shape, shape.least().lerp(shape.most(), 0.5f, new Vector3f()), gpu.mesh(lastFirst(shape))));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the tiles would cost a pass over them in each frame.
    boolean shows(Landscape other) {
        return landscape == other;
    }

    /** An insertion sort makes no garbage, and is quick when the last frame's order nearly holds. */
    void sortFrom(Vector3fc eye) {
        for (int next = 1; next < tiles.size(); next++) {
            float squared = tiles.get(next).centre.distanceSquared(eye);
            for (int at = next; at > 0 && tiles.get(at - 1).centre.distanceSquared(eye) > squared; at--) {
                Collections.swap(tiles, at - 1, at);
            }
        }
    }

    /** Draws the tiles that are in a view and within a distance, and returns their number. */
    int draw(Matrix4fc worldToClip, Vector3fc eye, float sightM) {
        frustum.set(worldToClip, false);
        int drawn = 0;
        for (int index = 0; index < tiles.size(); index++) {
            Shape shape = tiles.get(index).shape;
            if (Intersectionf.testAabSphere(shape.least(), shape.most(), eye, sightM * sightM)
                    && frustum.testAab(shape.least(), shape.most())) {
                tiles.get(index).mesh.draw(Renderer.UNMOVED, 1);
                drawn++;
            }
        }
        return drawn;
    }

    void delete() {
        tiles.forEach(tile -> tile.mesh.delete());
    }

    /** Scenery is built from the ground up, so what was built last hides the rest. */
    private static byte[] lastFirst(Shape shape) {
        byte[] corners = shape.corners();
        byte[] reversed = new byte[corners.length];
        int triangle = 3 * Shape.CORNER_BYTES;
        for (int at = 0; at < corners.length; at += triangle) {
            System.arraycopy(corners, at, reversed, corners.length - triangle - at, triangle);
        }
        return reversed;
    }
}
