package org.stridelab.runtime.display;

import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.stridelab.runtime.input.Device;

/** Notices a recentring that the runtime did not announce: between two close frames, the head has moved as no head can. */
public final class HeadLeaps {
    private static final double CLOSE_S = 0.025;

    private final Vector3f position = new Vector3f();
    private final Quaternionf orientation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();
    private long nanos;
    private boolean seen;

    public boolean hasLeapt(Tracking tracking) {
        Matrix4fc head = tracking.pose(Device.HEAD);
        double elapsedS = (tracking.nanos() - nanos) / 1e9;
        double turnedDeg = Math.toDegrees(2
                * Math.acos(
                        Math.min(1, Math.abs(head.getNormalizedRotation(turn).dot(orientation)))));
        return seen
                && tracking.sample().isTracked(Device.HEAD)
                && elapsedS < CLOSE_S
                && (position.distance(head.m30(), head.m31(), head.m32()) > 0.1 + 5 * elapsedS
                        || turnedDeg > 15 + 900 * elapsedS);
    }

    public void remember(Tracking tracking) {
        tracking.pose(Device.HEAD).getTranslation(position);
        tracking.pose(Device.HEAD).getNormalizedRotation(orientation);
        nanos = tracking.nanos();
        seen = tracking.sample().isTracked(Device.HEAD) && tracking.absence() == null;
    }

    /** The head's height in the last frame; NaN if it was not worn and tracked then. */
    public float lastHeightM() {
        return seen ? position.y : Float.NaN;
    }
}
