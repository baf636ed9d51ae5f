package org.stridelab.runtime.physics;

import com.bulletphysics.collision.shapes.TriangleCallback;
import java.util.List;
import javax.vecmath.Vector3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.TimedPath;

/** A solid on its timed path. It has too few triangles to need a tree. */
final class MovingSolid {
    private final TimedPath path;
    private final List<Vector3dc> corners;
    private final Vector3d low = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d high = new Vector3d(Double.NEGATIVE_INFINITY);
    private final Vector3d offset = new Vector3d();
    private final Vector3d lastMove = new Vector3d();
    private final Vector3f[] triangle = {new Vector3f(), new Vector3f(), new Vector3f()};

    MovingSolid(OpenWorld.Solid solid) {
        path = solid.path();
        corners = OpenWorldMesh.of(solid.volume());
        corners.forEach(low::min);
        corners.forEach(high::max);
    }

    void moveTo(double timeS) {
        TimedPath.Stop first = path.stops().get(0);
        TimedPath.Stop now = path.at(timeS);
        lastMove.set(offset).negate().add(offset.set(now.x() - first.x(), now.y() - first.y(), now.z() - first.z()));
    }

    Vector3dc lastMove() {
        return lastMove;
    }

    /** Shows a callback all of its triangles, if its bounds meet the box. */
    void visit(TriangleCallback callback, Vector3f from, Vector3f to) {
        if (to.x < low.x + offset.x
                || from.x > high.x + offset.x
                || to.y < low.y + offset.y
                || from.y > high.y + offset.y
                || to.z < low.z + offset.z
                || from.z > high.z + offset.z) {
            return;
        }
        for (int i = 0; i < corners.size(); i++) {
            Vector3dc corner = corners.get(i);
            triangle[i % 3].set(
                    (float) (corner.x() + offset.x), (float) (corner.y() + offset.y), (float) (corner.z() + offset.z));
            if (i % 3 == 2) {
                callback.processTriangle(triangle, 0, i / 3);
            }
        }
    }
}
