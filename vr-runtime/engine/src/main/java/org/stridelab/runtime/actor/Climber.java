package org.stridelab.runtime.actor;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.locomotion.OnRoad;
import org.stridelab.runtime.trial.TrialView;

/** Goes up a wall hand over hand: one hand reaches and grips, the other lets go, and the first pulls down. */
final class Climber {
    private static final double AT_WALL_M = 0.62;
    private static final double REACH_S = 0.5;
    private static final double GRIP_S = 0.1;
    private static final double PULL_S = 0.6;

    private final TrialView view;

    private final Traits traits;
    private final Map<Device, Vector3d> hands = new EnumMap<>(Device.class);
    private final Vector3d from = new Vector3d();
    private Course.@Nullable Wall wall;
    private Device leading = Device.RIGHT_HAND;
    private double timeS;
    private boolean otherHolds;
    private boolean atTop;

    Climber(TrialView view, Traits traits) {
        this.view = view;

        this.traits = traits;
    }

    /** Whether they are at a wall, and so do nothing else. */
    boolean watch() {
        OnRoad road = view.locomotion().surroundings().road();
        if (wall == null && road != null) {
            double alongM = road.place().alongM();
            wall = road.course().walls().stream()
                    .filter(ahead ->
                            view.body().isGrounded() && ahead.alongM() > alongM && ahead.alongM() - alongM < AT_WALL_M)
                    .findFirst()
                    .orElse(null);
            timeS = 0;
            otherHolds = false;
            atTop = false;
            hands.clear();
        } else if (timeS > REACH_S + 3 * GRIP_S && !view.locomotion().isClimbing()) {
            wall = null;
        }
        return wall != null;
    }

    /** Where a hand is in tracking space, given where it would rest. */
    Vector3d hand(Device hand, Vector3dc resting) {
        return hands.computeIfAbsent(hand, unused -> new Vector3d(resting));
    }

    void act(double dt, InputSample sample) {
        Vector3d hand = hands.get(leading);
        if (hand == null || wall == null) {
            return;
        }
        from.set(timeS == 0 ? hand : from);
        timeS += dt / traits.handPace();
        double pulled = (timeS - REACH_S - GRIP_S) / PULL_S;
        if (timeS <= REACH_S) {
            from.lerp(nextHold(wall), smooth(timeS / REACH_S), hand);
            from.set(timeS + dt / traits.handPace() > REACH_S ? hand : from);
        } else if (pulled > 0) {
            hand.y = from.y + (traits.eyeHeightM() - 0.5 - from.y) * smooth(Math.min(1, pulled));
        }
        Device other = leading == Device.RIGHT_HAND ? Device.LEFT_HAND : Device.RIGHT_HAND;
        sample.setAxis(leading.grip(), timeS > REACH_S && !(atTop && pulled >= 1) ? 1 : 0);
        sample.setAxis(other.grip(), otherHolds && pulled < 0 ? 1 : 0);
        if (pulled >= 1 && !atTop) {
            leading = other;
            otherHolds = true;
            timeS = 0;
        }
    }

    private Vector3d nextHold(Course.Wall climbed) {
        double side = leading == Device.LEFT_HAND ? -0.2 : 0.2;
        OnRoad road = Objects.requireNonNull(view.locomotion().surroundings().road());
        RoadPoint face = road.course()
                .road()
                .pointAt(climbed.alongM() - 0.03)
                .toRight(road.place().rightM() + side);
        double topY = face.y() + climbed.heightM() - 0.05;
        double highestY =
                view.body().groundPoint().y() - view.body().underHead().y() + traits.eyeHeightM() + 0.25;
        atTop = highestY >= topY;
        return view.body()
                .rig()
                .inverse()
                .transform(new Vector3d(face.x(), Math.min(topY, highestY), face.z()))
                .div(view.body().scale());
    }

    private static double smooth(double share) {
        return share * share * (3 - 2 * share);
    }
}
