package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;

/** Where the panel stands in tracking space: before the participant, and still, until they have turned or walked away. */
final class PanelPlace {
    private static final float DISTANCE_M = 0.8f;
    private static final float BUTTONS_BELOW_EYES_M = 0.3f;
    private static final float PATIENCE_S = 0.8f;

    private final Vector3f position = new Vector3f();
    private final Vector3f wanted = new Vector3f();
    private final Vector3f head = new Vector3f();
    private final Matrix4f pose = new Matrix4f();
    private float yaw;
    private float astrayS;
    private boolean placed;
    private boolean gliding;

    /** The next panel appears right before the participant. */
    void forget() {
        placed = false;
    }

    /** The pose of the middle of the row of buttons. */
    Matrix4fc follow(Tracking tracking) {
        tracking.pose(Device.HEAD).getTranslation(head);
        wanted.set(0, -BUTTONS_BELOW_EYES_M, -DISTANCE_M)
                .rotateY(tracking.headYaw())
                .add(head);
        float turn = (float) Math.IEEEremainder(tracking.headYaw() - yaw, 2 * Math.PI);
        boolean astray =
                wanted.distance(position) > 0.6f || Math.abs(wanted.y - position.y) > 0.3f || Math.abs(turn) > 0.8f;
        astrayS = astray ? astrayS + tracking.elapsedS() : 0;
        gliding = astrayS > PATIENCE_S || (gliding && wanted.distance(position) > 0.02f);
        float share = !placed || tracking.has(Tracking.Signal.RECENTRED)
                ? 1
                : gliding ? Math.min(1, 5 * tracking.elapsedS()) : 0;
        position.lerp(wanted, share);
        yaw += share * turn;
        placed |= tracking.sample().isTracked(Device.HEAD);
        return pose.translation(position).rotateY(yaw);
    }

    boolean isGliding() {
        return gliding;
    }
}
