package org.stridelab.runtime.physics;

import com.bulletphysics.collision.shapes.BvhTriangleMeshShape;
import com.bulletphysics.collision.shapes.TriangleCallback;
import com.bulletphysics.linearmath.AabbUtil2;
import com.bulletphysics.linearmath.Transform;
import com.bulletphysics.linearmath.VectorUtil;
import javax.vecmath.Matrix3f;
import javax.vecmath.Vector3f;

/**
 * Finds the nearest triangle on a segment. JBullet's own ray test makes some 700 bytes of garbage each time. Stored
 * trials were run with that one, so this must round exactly as it does, which {@code RayTest} holds it to.
 */
final class Ray extends TriangleCallback {
    /** How far outside its edges a triangle is still hit, as a share of its area. */
    private static final float EDGE_TOLERANCE = 0.0001f;

    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Vector3f low = new Vector3f();
    private final Vector3f high = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f nearestNormal = new Vector3f();
    private final Vector3f hitNormal = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f first = new Vector3f();
    private final Vector3f second = new Vector3f();
    private final Matrix3f unturned = new Matrix3f(1, 0, 0, 0, 1, 0, 0, 0, 1);
    private final float[] boundsShare = new float[1];
    private float nearestShare;
    private float hitShare;

    /** A mesh with its bounding box. */
    record Target(BvhTriangleMeshShape shape, NearTriangles near, Vector3f low, Vector3f high) {
        static Target of(BvhTriangleMeshShape shape) {
            Target target = new Target(shape, new NearTriangles(shape), new Vector3f(), new Vector3f());
            Transform identity = new Transform();
            identity.setIdentity();
            shape.getAabb(identity, target.low, target.high);
            return target;
        }
    }

    void aim(Vector3f start, Vector3f end) {
        from.set(start);
        to.set(end);
        low.set(start);
        high.set(start);
        VectorUtil.setMin(low, end);
        VectorUtil.setMax(high, end);
        hitShare = 1;
    }

    /** Whether the mesh is hit before all others since the ray was aimed. */
    boolean hits(Target target) {
        nearestShare = hitShare;
        // An upright ray is the body's, and any other may be anywhere.
        if (from.x == to.x && from.z == to.z) {
            target.near.visit(this, low, high);
        } else {
            target.shape.processAllTriangles(this, low, high);
        }
        boundsShare[0] = hitShare;
        if (nearestShare == hitShare || !AabbUtil2.rayAabb(from, to, target.low, target.high, boundsShare, first)) {
            return false;
        }
        hitShare = nearestShare;
        // Turning it by nothing settles the signs of its zeros as JBullet does.
        unturned.transform(nearestNormal, hitNormal);
        return true;
    }

    /** The same for a solid that moves. */
    boolean hits(MovingSolid solid) {
        nearestShare = hitShare;
        solid.visit(this, low, high);
        if (nearestShare == hitShare) {
            return false;
        }
        hitShare = nearestShare;
        hitNormal.set(nearestNormal);
        return true;
    }

    /** Of the last hit. It holds until the next call of any method. */
    Vector3f point() {
        VectorUtil.setInterpolate3(point, from, to, hitShare);
        return point;
    }

    /** Of the last hit, toward the ray's start and of any length. */
    Vector3f normal() {
        return hitNormal;
    }

    @Override
    public void processTriangle(Vector3f[] corners, int part, int index) {
        first.sub(corners[1], corners[0]);
        second.sub(corners[2], corners[0]);
        normal.cross(first, second);
        float plane = corners[0].dot(normal);
        float startSide = normal.dot(from) - plane;
        float endSide = normal.dot(to) - plane;
        float share = startSide / (startSide - endSide);
        if (startSide * endSide >= 0 || !(share < nearestShare)) {
            return;
        }
        VectorUtil.setInterpolate3(point, from, to, share);
        for (int edge = 0; edge < 3; edge++) {
            first.sub(corners[edge], point);
            second.sub(corners[(edge + 1) % 3], point);
            first.cross(first, second);
            if (!(first.dot(normal) >= normal.lengthSquared() * -EDGE_TOLERANCE)) {
                return;
            }
        }
        nearestShare = share;
        nearestNormal.scale(startSide > 0 ? 1 : -1, normal);
    }
}
