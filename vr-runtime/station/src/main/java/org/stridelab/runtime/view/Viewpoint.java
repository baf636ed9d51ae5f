package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.trial.LiveTrial;

/** Where the tracking space stands in the world in each frame. Where it must leap, the view blinks, since a seen leap sickens. */
final class Viewpoint {
    private static final float BLINK_S = 0.2f;
    private static final float UNNOTICED_M = 0.08f;
    private static final float UNNOTICED_RAD = 0.05f;

    private final Matrix4f rig = new Matrix4f();
    private final Matrix4f wanted = new Matrix4f();
    private final MutablePose pose = new MutablePose();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f head = new Vector3f();
    private final Vector3f seen = new Vector3f();
    private final Vector3f toBeSeen = new Vector3f();
    private float blink;
    private int leaps;
    private boolean standing = true;
    private boolean placed;

    Matrix4fc rig() {
        return rig;
    }

    float darkness() {
        return blink;
    }

    /** {@code gathering} says that a paused trial is about to go on, from wherever the head is then. */
    void follow(LiveTrial trial, Tracking tracking, boolean gathering) {
        blink = Math.max(0, blink - tracking.elapsedS() / BLINK_S);
        tracking.pose(Device.HEAD).getTranslation(head);
        BodyView body = trial.view().body();
        boolean recentred = tracking.has(Tracking.Signal.RECENTRED);
        if (recentred || !placed) {
            placed = true;
            moveTo(over(trial, (float) body.gazeYaw() - tracking.headYaw()), true);
            standing = true;
        } else if (trial.isPaused() || trial.rig().ticks() == 0) {
            standing = true;
            if (gathering && distanceTo(over(trial, yawOf(rig))) > 2 * UNNOTICED_M) {
                moveTo(wanted, true);
            }
        } else {
            trial.rig().poseAt(tracking.nanos(), pose);
            wanted.translationRotate(seen.set(pose.position()), turn.set(pose.orientation()))
                    .scale((float) trial.rig().scaleAt(tracking.nanos()));
            boolean displaced = standing
                    && (distanceTo(wanted) > UNNOTICED_M + body.speedMps() * Ticks.SECONDS_EACH
                            || Math.abs(Math.IEEEremainder(yawOf(wanted) - yawOf(rig), 2 * Math.PI)) > UNNOTICED_RAD);
            moveTo(wanted, displaced || leaps != trial.rig().leaps());
            standing = false;
        }
        leaps = trial.rig().leaps();
    }

    /** The rig that has the head over the body. */
    private Matrix4f over(LiveTrial trial, float yaw) {
        Vector3dc feet = trial.view().body().groundPoint();
        return wanted.translation((float) feet.x(), (float) feet.y(), (float) feet.z())
                .rotateY(yaw)
                .scale((float) trial.view().body().scale())
                .translate(-head.x, (float) -trial.view().body().underHead().y(), -head.z);
    }

    private float distanceTo(Matrix4fc other) {
        return rig.transformPosition(head, seen).distance(other.transformPosition(head, toBeSeen));
    }

    private void moveTo(Matrix4fc pose, boolean leaping) {
        rig.set(pose);
        blink = leaping ? 1 : blink;
    }

    private static float yawOf(Matrix4fc pose) {
        return (float) Rotations.yawOf(-pose.m20(), -pose.m22());
    }
}
