package org.stridelab.runtime.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.gamepad.ReachBox;
import org.stridelab.runtime.gamepad.SteeredHand;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;

/** Times the automatic height of one gamepad hand among 50 things, every one of them within reach. */
public final class HeightBench {
    /** Of one tick. */
    public record Cost(double microseconds, double garbageBytes) {}

    public static final int THINGS = 50;

    private static final int ROUNDS = 21;
    private static final int TICKS_A_ROUND = 20_000;

    private record Ball(Pose pose) implements Graspable {
        @Override
        public @Nullable Device holder() {
            return null;
        }

        @Override
        public @Nullable Rail rail() {
            return null;
        }

        @Override
        public Vector3d moveToNearest(Vector3d point) {
            pose.orientation().transformInverse(point.sub(pose.position())).normalize(0.03);
            return pose.orientation().transform(point).add(pose.position());
        }
    }

    private HeightBench() {}

    /** The median round. */
    public static Cost run() {
        Random chance = new Random(1);
        List<Ball> things = Stream.generate(() -> new Ball(Pose.at(
                        chance.nextDouble(-0.6, 0.6),
                        chance.nextDouble(0.5, 1.8),
                        chance.nextDouble(-1.1, -0.2),
                        chance.nextDouble())))
                .limit(THINGS)
                .toList();
        // With no close range, every tick searches for its triangle.
        Settings settings = Catalogue.builtIn().resolve("the bench", List.of("gamepad.closeRangeM=0"));
        GamepadHands.Options options = settings.as("gamepad", GamepadHands.Options.class);
        SteeredHand hand = new SteeredHand(Device.RIGHT_HAND, new ReachBox(options.restHeightM()), options);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        List<Cost> costs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            long bytes = threads.getCurrentThreadAllocatedBytes();
            long nanos = System.nanoTime();
            for (int tick = 0; tick < TICKS_A_ROUND; tick++) {
                hand.push(tick / 130 % 2 == 0 ? 1 : -1, tick / 97 % 2 == 0 ? 1 : -1);
                hand.findHeight(things, null);
            }
            double microseconds = (System.nanoTime() - nanos) / 1e3 / TICKS_A_ROUND;
            double garbageBytes = (double) (threads.getCurrentThreadAllocatedBytes() - bytes) / TICKS_A_ROUND;
            costs.add(new Cost(microseconds, garbageBytes));
        }
        costs.sort(Comparator.comparingDouble(Cost::microseconds));
        return costs.get(ROUNDS / 2);
    }
}
