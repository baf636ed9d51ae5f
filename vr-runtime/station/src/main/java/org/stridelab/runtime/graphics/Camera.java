package org.stridelab.runtime.graphics;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** An eye in tracking space, and its field of view. */
public final class Camera {
    /** The tangent of half of a flat view's vertical field, which is 75 degrees. */
    public static final float HALF_HEIGHT = 0.767f;

    private static final float NEAR_M = 0.08f;
    private static final float FAR_M = 2500;

    private final Matrix4f pose = new Matrix4f();
    private final Matrix4f projection = new Matrix4f();

    /** To be set; the eye looks along its -z. */
    public Matrix4f pose() {
        return pose;
    }

    /** Each is the tangent of an edge's angle, so left and down are usually negative. */
    public void setField(float left, float right, float down, float up) {
        projection.setFrustum(left * NEAR_M, right * NEAR_M, down * NEAR_M, up * NEAR_M, NEAR_M, FAR_M);
    }

    /** Gives it the field of a flat view of this size. */
    public void fit(int width, int height) {
        float halfWidth = HALF_HEIGHT * Math.max(1, width) / Math.max(1, height);
        setField(-halfWidth, halfWidth, -HALF_HEIGHT, HALF_HEIGHT);
    }

    /** The tangent of half of a flat view's horizontal field. */
    public float halfWidth() {
        return 1 / projection.m00();
    }

    /** The direction in tracking space of a point of the view, which runs from -1 to 1 rightward and upward. */
    public Vector3f directionOf(float x, float y, Vector3f direction) {
        direction.set((x + projection.m20()) / projection.m00(), (y + projection.m21()) / projection.m11(), -1);
        return pose.transformDirection(direction).normalize();
    }

    Matrix4fc projection() {
        return projection;
    }
}
