package org.stridelab.runtime.physics;

import com.bulletphysics.collision.shapes.BvhTriangleMeshShape;
import com.bulletphysics.collision.shapes.TriangleCallback;
import com.bulletphysics.linearmath.AabbUtil2;
import com.bulletphysics.linearmath.VectorUtil;
import java.util.ArrayList;
import java.util.List;
import javax.vecmath.Vector3f;

/**
 * The triangles of a mesh round the body, which asks about nearly the same place several times in a tick. It gives the
 * same ones in the same order as the mesh's tree, which it walks only when the body has moved on.
 */
final class NearTriangles extends TriangleCallback {
    private static final float MARGIN_M = 2;

    private static final class Triangle {
        private final Vector3f[] corners = {new Vector3f(), new Vector3f(), new Vector3f()};
        private final Vector3f low = new Vector3f();
        private final Vector3f high = new Vector3f();
    }

    private final BvhTriangleMeshShape mesh;
    /** Those from {@code count} on are only kept to be used again. */
    private final List<Triangle> triangles = new ArrayList<>();

    private final Vector3f keptLow = new Vector3f(Float.NaN, 0, 0);
    private final Vector3f keptHigh = new Vector3f();
    private int count;

    NearTriangles(BvhTriangleMeshShape mesh) {
        this.mesh = mesh;
    }

    /** Shows the visitor those whose bounds touch a box. */
    void visit(TriangleCallback visitor, Vector3f low, Vector3f high) {
        if (!isAbove(low, keptLow) || !isAbove(keptHigh, high)) {
            keptLow.set(low.x - MARGIN_M, low.y - MARGIN_M, low.z - MARGIN_M);
            keptHigh.set(high.x + MARGIN_M, high.y + MARGIN_M, high.z + MARGIN_M);
            count = 0;
            mesh.processAllTriangles(this, keptLow, keptHigh);
        }
        for (int i = 0; i < count; i++) {
            Triangle triangle = triangles.get(i);
            if (AabbUtil2.testAabbAgainstAabb2(low, high, triangle.low, triangle.high)) {
                visitor.processTriangle(triangle.corners, 0, 0);
            }
        }
    }

    @Override
    public void processTriangle(Vector3f[] corners, int part, int index) {
        if (count == triangles.size()) {
            triangles.add(new Triangle());
        }
        Triangle kept = triangles.get(count++);
        kept.low.set(corners[0]);
        kept.high.set(corners[0]);
        for (int corner = 0; corner < 3; corner++) {
            kept.corners[corner].set(corners[corner]);
            VectorUtil.setMin(kept.low, corners[corner]);
            VectorUtil.setMax(kept.high, corners[corner]);
        }
    }

    private static boolean isAbove(Vector3f one, Vector3f other) {
        return one.x >= other.x && one.y >= other.y && one.z >= other.z;
    }
}
