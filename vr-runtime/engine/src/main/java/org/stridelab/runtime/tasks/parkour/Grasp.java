package org.stridelab.runtime.tasks.parkour;

import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;
import org.stridelab.runtime.task.Trial;

/** A thing, and the hand that holds it. */
final class Grasp implements Graspable {
    private static final double GRIP_THRESHOLD = 0.95;

    private final Collider collider;
    private final @Nullable Rail rail;
    private final boolean recorded;
    private final MutablePose scratch = new MutablePose();
    private final Vector3d place = new Vector3d();
    private Pose shape = Pose.at(0, 0, 0, 0);
    private @Nullable Device holder;
    private @Nullable Pose inHand;
    private boolean everHeld;

    Grasp(Collider collider, @Nullable Rail rail, boolean recorded) {
        this.recorded = recorded;
        this.collider = collider;
        this.rail = rail;
    }

    @Override
    public Pose pose() {
        return shape;
    }

    @Override
    public @Nullable Device holder() {
        return holder;
    }

    @Override
    public @Nullable Rail rail() {
        return rail;
    }

    @Override
    public Vector3d moveToNearest(Vector3d point) {
        shape.orientation().transformInverse(point.sub(shape.position()));
        return shape.orientation().transform(collider.clamp(point)).add(shape.position());
    }

    boolean isHeld() {
        return holder != null;
    }

    boolean wasLaidDown() {
        return everHeld && holder == null;
    }

    void present(Pose pose) {
        shape = pose;
        holder = null;
        everHeld = false;
    }

    void step(Device hand, MutablePose pose, InputFrame input, Trial trial) {
        boolean gripping = input.axis(hand.grip()) > GRIP_THRESHOLD;
        if (holder == hand && !gripping) {
            letGo(trial);
        } else if (!input.isTracked(hand)) {
            if (holder == hand) {
                rearm();
            }
        } else if (holder == hand && inHand != null) {
            carry(pose, inHand, trial);
        } else if (holder == hand) {
            inHand = pose.toPose().inverse().times(shape);
        } else if (holder == null && gripping && distanceTo(pose.position()) <= DockingTask.HAND_RADIUS_M) {
            holder = hand;
            everHeld = true;
            inHand = pose.toPose().inverse().times(shape);
            trial.cue(Cue.GRAB);
            note("grab", hand, trial);
        }
    }

    /** A thing that was let go goes this share of its way. */
    void glideToward(Pose home, double share) {
        if (!wasLaidDown()) {
            return;
        }
        shape = shape.toward(home, share);
        if (shape.position().distance(home.position()) < 1e-4
                && Rotations.angleBetween(shape.orientation(), home.orientation()) < 1e-3) {
            present(home);
        }
    }

    /** The hand has jumped; the thing stays where it is and follows from there. */
    void rearm() {
        inHand = null;
    }

    void letGo(Trial trial) {
        if (holder != null) {
            note("release", holder, trial);
            holder = null;
        }
    }

    private double distanceTo(Vector3dc hand) {
        return collider.distanceTo(scratch.set(shape).invert().transform(place.set(hand)));
    }

    private void carry(MutablePose hand, Pose held, Trial trial) {
        if (rail == null) {
            shape = scratch.set(held).carryBy(hand).toPose();
        } else if (rail.moveToNearest(place.set(hand.position())).distance(hand.position()) > rail.slackM()) {
            letGo(trial);
        } else {
            shape = new Pose(rail.moveToNearest(hand.transform(place.set(held.position()))), shape.orientation());
        }
    }

    private void note(String type, Device hand, Trial trial) {
        if (recorded) {
            trial.note(type, hand.label(), Map.of());
        }
    }
}
