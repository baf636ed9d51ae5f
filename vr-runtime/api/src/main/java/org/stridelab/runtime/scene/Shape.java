package org.stridelab.runtime.scene;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Flat-shaded triangles that never change. */
public final class Shape {
    /** A corner is three floats of position, four signed bytes of normal, and the bytes red, green, blue and glow. */
    public static final int CORNER_BYTES = 20;

    private final byte[] corners;
    private final Vector3fc least;
    private final Vector3fc most;

    Shape(byte[] corners, Vector3fc least, Vector3fc most) {
        this.corners = corners;
        this.least = new Vector3f(least);
        this.most = new Vector3f(most);
    }

    public int cornerCount() {
        return corners.length / CORNER_BYTES;
    }

    /** A copy, in this computer's byte order. */
    public byte[] corners() {
        return corners.clone();
    }

    /** With {@link #most}, the box that holds it. */
    public Vector3fc least() {
        return least;
    }

    public Vector3fc most() {
        return most;
    }
}
