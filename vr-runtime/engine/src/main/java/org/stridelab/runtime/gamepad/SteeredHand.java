package org.stridelab.runtime.gamepad;

import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;

/** One hand's place in the reach box. The stick moves it on the level, and its height follows the things around it. It makes no garbage. */
public final class SteeredHand {
    private static final double LIFT_MPS = 0.3;

    private final ReachBox box;
    private final Vector3dc rest;
    private final HeightField field;
    private final double stepM;
    private final double heightStepM;
    private final Vector3d position;
    private final Vector3d point = new Vector3d();

    /** What the d-pad has added to the automatic height. */
    private double liftM;

    public SteeredHand(Device hand, ReachBox box, GamepadHands.Options options) {
        this.box = box;
        rest = new Vector3d(hand == Device.LEFT_HAND ? -0.22 : 0.22, box.restHeightM(), -0.3);
        position = new Vector3d(rest);
        field = new HeightField(box, options.closeRangeM());
        stepM = options.handSpeedMps() * Ticks.SECONDS_EACH;
        heightStepM = options.heightSpeedMps() * Ticks.SECONDS_EACH;
    }

    /** In the box's frame. */
    public Vector3dc position() {
        return position;
    }

    /** One tick of a stick that is pushed this far right and forward. */
    public void push(double right, double forward) {
        position.x = Math.max(-ReachBox.HALF_WIDTH_M, Math.min(ReachBox.HALF_WIDTH_M, position.x + right * stepM));
        position.z = Math.max(ReachBox.FAR_Z_M, Math.min(ReachBox.NEAR_Z_M, position.z - forward * stepM));
    }

    /** One tick of easing the height. {@code goal} is one more aim point, in the world. */
    public void findHeight(List<? extends Graspable> things, @Nullable Vector3dc goal) {
        field.clear();
        for (int i = 0; i < things.size(); i++) {
            Graspable thing = things.get(i);
            Rail rail = thing.rail();
            if (thing.holder() == null) {
                aimAt(thing.moveToNearest(box.pose().transform(point.set(rest))));
            } else if (rail != null) {
                aimAt(rail.moveToNearestFromAbove(box.pose().transform(point.set(position))));
                aimAt(point.set(rail.from()));
                aimAt(point.set(rail.to()));
            }
        }
        if (goal != null) {
            aimAt(point.set(goal));
        }
        double wantedM = field.heightAt(position.x, position.z) + liftM;
        position.y += Math.max(-heightStepM, Math.min(heightStepM, wantedM - position.y));
    }

    /** One tick of the d-pad: 1 for up, -1 for down. */
    void lift(int direction) {
        if (direction > 0 ? position.y < ReachBox.HIGH_M : position.y > ReachBox.LOW_M) {
            liftM += direction * Math.min(heightStepM, LIFT_MPS * Ticks.SECONDS_EACH);
        }
    }

    void dropLift() {
        liftM = 0;
    }

    void returnToRest() {
        double awayM = Vector2d.distance(position.x, position.z, rest.x(), rest.z());
        double share = 1 / Math.max(stepM, awayM);
        push((rest.x() - position.x) * share, (position.z - rest.z()) * share);
    }

    private void aimAt(Vector3d inWorld) {
        if (ReachBox.holds(box.fromWorld(inWorld))) {
            field.add(inWorld.x, inWorld.y, inWorld.z);
        }
    }
}
