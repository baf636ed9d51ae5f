package org.stridelab.runtime.physics;

import static org.assertj.core.api.Assertions.assertThat;

import com.bulletphysics.collision.shapes.BvhTriangleMeshShape;
import com.bulletphysics.collision.shapes.TriangleCallback;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import javax.vecmath.Vector3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class NearTrianglesTest {
    @Test
    void aWalkMeetsTheTreesTrianglesInTheTreesOrder() {
        Random chance = new Random(1);
        // On a grid, so that boxes often just touch a triangle's bounds.
        List<Vector3dc> corners = new ArrayList<>();
        for (int triangle = 0; triangle < 2000; triangle++) {
            Vector3d at = new Vector3d(chance.nextInt(20), chance.nextInt(6), chance.nextInt(20));
            for (int corner = 0; corner < 3; corner++) {
                corners.add(at.add(chance.nextInt(3), chance.nextInt(2), chance.nextInt(3), new Vector3d()));
            }
        }
        BvhTriangleMeshShape mesh = CollisionScene.shapeOf(corners);
        NearTriangles near = new NearTriangles(mesh);
        Vector3f low = new Vector3f();
        int met = 0;
        for (int step = 0; step < 3000; step++) {
            low.set(next(low.x, 20, chance), next(low.y, 6, chance), next(low.z, 20, chance));
            float widthM = chance.nextInt(2);
            Vector3f high = new Vector3f(low.x + widthM, low.y + 0.5f, low.z + widthM);
            List<Vector3f> ofTheTree = seenBy(visitor -> mesh.processAllTriangles(visitor, low, high));
            assertThat(seenBy(visitor -> near.visit(visitor, low, high))).isEqualTo(ofTheTree);
            met += ofTheTree.size() / 3;
        }
        assertThat(met).isGreaterThan(3000);
    }

    private static float next(float at, int size, Random chance) {
        return (at + size + 0.25f * (chance.nextInt(5) - 2)) % size;
    }

    private static List<Vector3f> seenBy(Consumer<TriangleCallback> query) {
        List<Vector3f> seen = new ArrayList<>();
        query.accept(new TriangleCallback() {
            @Override
            public void processTriangle(Vector3f[] corners, int part, int index) {
                List.of(corners).forEach(corner -> seen.add(new Vector3f(corner)));
            }
        });
        return seen;
    }
}
