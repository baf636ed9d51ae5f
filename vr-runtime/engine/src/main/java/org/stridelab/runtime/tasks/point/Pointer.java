package org.stridelab.runtime.tasks.point;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.PullDetector;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Tick;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.task.Trial;

/**
 * The ray from one hand to the level of the feet. It passes through solids, since a place may lie behind a wall. A gamepad
 * points nowhere, so then the ray follows the head, and the left stick moves it aside.
 */
final class Pointer {
    static final double RANGE_M = 500;

    private static final double SWING_RAD_PER_S = 1.2;
    private static final double TILT_RAD_PER_S = 0.4;
    private static final double STEEPEST_RAD = -1.5;

    private final Trial trial;
    private final boolean byHead;
    private final List<PullDetector> triggers =
            Device.HANDS.stream().map(hand -> new PullDetector(hand.trigger())).toList();
    private final Vector3d start = new Vector3d();
    private final Vector3d direction = new Vector3d();
    private final Vector3d spot = new Vector3d();
    private final Quaterniond head = new Quaterniond();
    private Device hand = Device.RIGHT_HAND;
    private boolean hasBegun;
    private boolean shown;
    private boolean onGround;
    private double swungRad;
    private double tiltedRad;

    Pointer(Trial trial) {
        this.trial = trial;
        byHead = trial.settings().choice("hands.input").equals("gamepad");
    }

    /** Whether its trigger is pulled while it shows a spot. The other hand's trigger takes the ray over, as in a headset's own menus. */
    boolean isPulled(InputFrame input) {
        boolean pulled = false;
        for (int side = 0; side < triggers.size(); side++) {
            if (triggers.get(side).pulled(input)) {
                boolean holdsIt = byHead || hand == Device.HANDS.get(side);
                pulled |= holdsIt;
                if (!holdsIt && !pulled) {
                    hand = Device.HANDS.get(side);
                    onGround = false;
                    trial.cue(Cue.GRAB);
                }
            }
        }
        return pulled && onGround;
    }

    void follow(InputFrame input) {
        if (!hasBegun && !input.isTracked(hand) && input.isTracked(Device.LEFT_HAND)) {
            hand = Device.LEFT_HAND;
        }
        Device from = byHead ? Device.HEAD : hand;
        BodyView body = trial.body();
        shown = input.isTracked(from);
        hasBegun |= shown;
        body.toWorld(input.position(from, start));
        body.orientation().transform(byHead ? gaze(input) : input.aim(hand, direction));
        double lengthM = (body.groundPoint().y() - start.y) / direction.y;
        onGround = shown && direction.y < 0 && lengthM > 0 && lengthM <= RANGE_M;
        if (onGround) {
            start.fma(lengthM, direction, spot);
        }
    }

    void rearm() {
        triggers.forEach(PullDetector::rearm);
        shown = false;
        onGround = false;
    }

    boolean followsHead() {
        return byHead;
    }

    Device hand() {
        return hand;
    }

    boolean isShown() {
        return shown;
    }

    boolean isOnGround() {
        return onGround;
    }

    Vector3dc start() {
        return start;
    }

    Vector3dc direction() {
        return direction;
    }

    /** Where it last met the ground. */
    Vector3dc spot() {
        return spot;
    }

    /** The stick's response is squared, which leaves most of its travel for fine work. */
    private Vector3d gaze(InputFrame input) {
        input.orientation(Device.HEAD, head).transform(direction.set(0, 0, -1));
        double headPitch = StrictMath.atan2(direction.y, Vector2d.length(direction.x, direction.z));
        double right = input.axis(Channel.LEFT_STICK_X);
        double further = input.axis(Channel.LEFT_STICK_Y);
        swungRad -= right * Math.abs(right) * SWING_RAD_PER_S * Tick.SECONDS;
        if (further != 0) {
            double wanted = headPitch + tiltedRad + further * Math.abs(further) * TILT_RAD_PER_S * Tick.SECONDS;
            tiltedRad = Math.max(STEEPEST_RAD, Math.min(0, wanted)) - headPitch;
        }
        double yaw = Rotations.yawOf(direction.x, direction.z) + swungRad;
        double pitch = Math.max(STEEPEST_RAD, headPitch + tiltedRad);
        double level = StrictMath.cos(pitch);
        return direction.set(-level * StrictMath.sin(yaw), StrictMath.sin(pitch), -level * StrictMath.cos(yaw));
    }
}
