package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.task.Trial;

/** A course's coins. One is taken when the capsule, swept along a tick's path, touches the cube around it. */
final class Coins {
    private record Placed(int stage, RoadPoint centre, double sin, double cos) {}

    private static final double HALF_AXIS_M = Trial.BODY_HEIGHT_M / 2 - Trial.BODY_RADIUS_M;

    private final List<Placed> coins = new ArrayList<>();
    private final boolean[] taken;
    private final double halfSizeM;

    /** By stage, after that of the whole lap. */
    private final int[] counts;

    Coins(Course course, double pickupSizeM) {
        for (Course.Coin coin : course.coins()) {
            RoadPoint foot = course.road().pointAt(coin.alongM()).toRight(coin.rightM());
            RoadPoint centre = new RoadPoint(foot.x(), foot.y() + coin.aboveM(), foot.z(), foot.yaw());
            coins.add(new Placed(coin.stage(), centre, StrictMath.sin(foot.yaw()), StrictMath.cos(foot.yaw())));
        }
        taken = new boolean[coins.size()];
        halfSizeM = pickupSizeM / 2;
        counts = new int[course.banners().size()];
    }

    boolean isTaken(int coin) {
        return taken[coin];
    }

    /** In a stage, or for 0 in all. */
    int taken(int stage) {
        return counts[stage];
    }

    /** Puts them all back, for another lap. */
    void restore() {
        Arrays.fill(taken, false);
        Arrays.fill(counts, 0);
    }

    void collect(int stage, Vector3dc from, Vector3dc to, Trial trial) {
        // Nowhere on the path is the gap less than at its end by more than the path's length.
        double reachM = Trial.BODY_RADIUS_M + from.distance(to) + 1e-6;
        for (int i = 0; i < taken.length; i++) {
            Placed coin = coins.get(i);
            if (!taken[i]
                    && coin.stage() == stage
                    && Math.abs(to.x() - coin.centre().x()) < reachM + 2 * halfSizeM
                    && gap(coin, from, to, 1) < reachM
                    && leastGap(coin, from, to) <= Trial.BODY_RADIUS_M) {
                taken[i] = true;
                counts[0]++;
                counts[stage]++;
                trial.cue(Cue.COLLECT);
                trial.note("coin", "", Map.of("coin", i + 1.0));
            }
        }
    }

    /** The distance from a box is convex along a line, so narrowing by thirds finds its least. */
    private double leastGap(Placed coin, Vector3dc from, Vector3dc to) {
        double low = 0;
        double high = 1;
        for (int i = 0; i < 24; i++) {
            double third = (high - low) / 3;
            if (gap(coin, from, to, low + third) < gap(coin, from, to, high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return gap(coin, from, to, (low + high) / 2);
    }

    /** From the capsule's axis, part of the way along its path, to the cube. */
    private double gap(Placed coin, Vector3dc from, Vector3dc to, double share) {
        double x = from.x() + (to.x() - from.x()) * share - coin.centre().x();
        double y = from.y()
                + (to.y() - from.y()) * share
                + Trial.BODY_HEIGHT_M / 2
                - coin.centre().y();
        double z = from.z() + (to.z() - from.z()) * share - coin.centre().z();
        return Vector3d.length(
                Math.max(0, Math.abs(x * coin.cos() - z * coin.sin()) - halfSizeM),
                Math.max(0, Math.abs(y) - halfSizeM - HALF_AXIS_M),
                Math.max(0, Math.abs(x * coin.sin() + z * coin.cos()) - halfSizeM));
    }
}
