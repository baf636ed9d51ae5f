package org.stridelab.runtime.physics;

import com.bulletphysics.collision.shapes.BvhTriangleMeshShape;
import com.bulletphysics.collision.shapes.TriangleCallback;
import com.bulletphysics.collision.shapes.TriangleIndexVertexArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import javax.vecmath.Vector3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Surface;

/**
 * A world in JBullet, which answers queries and moves nothing: its dynamics launch a body off kerbs and sink it on
 * landing. Shapes hold on to their thread's object pool, so no two threads may use scenes that one thread built.
 */
final class CollisionScene {
    interface TriangleVisitor {
        void visit(Surface surface, Vector3f[] corners);
    }

    /** Where a ray met the world. */
    static final class Hit {
        double y;
        Surface surface = Surface.ROAD;

        @Nullable
        MovingSolid moving;
    }

    private final List<Part> parts = new ArrayList<>();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Ray ray = new Ray();
    private final TriangleVisitor visitor;
    private final List<MovingSolid> moving;
    private final TriangleCallback nearMoving = new TriangleCallback() {
        @Override
        public void processTriangle(Vector3f[] corners, int part, int index) {
            visitor.visit(Surface.WALL, corners);
        }
    };
    private @Nullable MovingSolid hitMoving;

    CollisionScene(World world, TriangleVisitor visitor) {
        this.visitor = visitor;
        (world instanceof OpenWorld open ? OpenWorldMesh.of(open) : new CourseMesh((Course) world).corners())
                .forEach((surface, corners) -> parts.add(new Part(surface, shapeOf(corners))));
        moving = world instanceof OpenWorld open
                ? open.solids().stream()
                        .filter(solid -> solid.path().moves())
                        .map(MovingSolid::new)
                        .toList()
                : List.of();
    }

    void moveSolids(double timeS) {
        for (int i = 0; i < moving.size(); i++) {
            moving.get(i).moveTo(timeS);
        }
    }

    /** Casts a ray straight down; whether it met anything. */
    boolean castDown(double x, double z, double fromY, double toY, Hit hit) {
        from.set((float) x, (float) fromY, (float) z);
        to.set((float) x, (float) toY, (float) z);
        Surface surface = cast();
        if (surface != null) {
            hit.y = ray.point().y;
            hit.surface = surface;
            hit.moving = hitMoving;
        }
        return surface != null;
    }

    @Nullable
    Contact trace(Vector3dc start, Vector3dc end) {
        from.set((float) start.x(), (float) start.y(), (float) start.z());
        to.set((float) end.x(), (float) end.y(), (float) end.z());
        if (from.equals(to)) {
            return null;
        }
        Surface surface = cast();
        if (surface == null) {
            return null;
        }
        Vector3f at = ray.point();
        Vector3f normal = ray.normal();
        return new Contact(
                new Vector3d(at.x, at.y, at.z), new Vector3d(normal.x, normal.y, normal.z).normalize(), surface);
    }

    /** Shows the visitor the triangles near an upright box: those that move, or those that stand still. */
    void visitNear(boolean thatMove, double x, double z, double reachM, double lowY, double highY) {
        from.set((float) (x - reachM), (float) lowY, (float) (z - reachM));
        to.set((float) (x + reachM), (float) highY, (float) (z + reachM));
        for (int i = 0; thatMove && i < moving.size(); i++) {
            moving.get(i).visit(nearMoving, from, to);
        }
        for (int i = 0; !thatMove && i < parts.size(); i++) {
            parts.get(i).target.near().visit(parts.get(i), from, to);
        }
    }

    private @Nullable Surface cast() {
        ray.aim(from, to);
        Surface nearest = null;
        for (int i = 0; i < parts.size(); i++) {
            if (ray.hits(parts.get(i).target)) {
                nearest = parts.get(i).surface;
            }
        }
        hitMoving = null;
        for (int i = 0; i < moving.size(); i++) {
            if (ray.hits(moving.get(i))) {
                nearest = Surface.WALL;
                hitMoving = moving.get(i);
            }
        }
        return nearest;
    }

    static BvhTriangleMeshShape shapeOf(List<Vector3dc> corners) {
        ByteBuffer vertices =
                ByteBuffer.allocate(corners.size() * 3 * Float.BYTES).order(ByteOrder.nativeOrder());
        ByteBuffer indices = ByteBuffer.allocate(corners.size() * Integer.BYTES).order(ByteOrder.nativeOrder());
        for (int i = 0; i < corners.size(); i++) {
            Vector3dc corner = corners.get(i);
            vertices.putFloat((float) corner.x()).putFloat((float) corner.y()).putFloat((float) corner.z());
            indices.putInt(i);
        }
        TriangleIndexVertexArray triangles = new TriangleIndexVertexArray(
                corners.size() / 3,
                indices.flip(),
                3 * Integer.BYTES,
                corners.size(),
                vertices.flip(),
                3 * Float.BYTES);
        // A quantised tree lets rays slip through near the edges of triangles.
        return new BvhTriangleMeshShape(triangles, false);
    }

    private final class Part extends TriangleCallback {
        private final Surface surface;
        private final Ray.Target target;

        Part(Surface surface, BvhTriangleMeshShape shape) {
            this.surface = surface;
            target = Ray.Target.of(shape);
        }

        @Override
        public void processTriangle(Vector3f[] corners, int part, int index) {
            visitor.visit(surface, corners);
        }
    }
}
