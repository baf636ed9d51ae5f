package org.stridelab.runtime.gamepad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;

class SteeredHandTest {
    private static final double REST_M = 1;
    private static final double STEP_M = 1.2 / 90;

    private record Point(Vector3dc at, Device holder) implements Graspable {
        Point(double x, double y, double z) {
            this(new Vector3d(x, y, z), null);
        }

        @Override
        public Pose pose() {
            return new Pose(at, new Quaterniond());
        }

        @Override
        public Vector3d moveToNearest(Vector3d point) {
            return point.set(at);
        }

        @Override
        public Rail rail() {
            return null;
        }
    }

    private final Random chance = new Random(12);
    private final GamepadHands.Options settings =
            Catalogue.builtIn().defaults().as("gamepad", GamepadHands.Options.class);
    private final ReachBox box = new ReachBox(settings.restHeightM());
    private final SteeredHand hand = new SteeredHand(Device.RIGHT_HAND, box, settings);

    /** On a coarse grid, many are coincident, stacked, collinear or on the box's edge. */
    private List<Point> things(int count, boolean onGrid) {
        return Stream.generate(() -> onGrid
                        ? new Point(
                                0.35 * chance.nextInt(-2, 3),
                                chance.nextDouble(0.3, 2),
                                -0.1 - 0.35 * chance.nextInt(3))
                        : new Point(
                                chance.nextDouble(-0.7, 0.7),
                                chance.nextDouble(0.3, 2),
                                chance.nextDouble(-1.15, -0.1)))
                .limit(count)
                .toList();
    }

    private double settleAt(double x, double z, List<Point> things) {
        hand.push((x - hand.position().x()) * 100, (hand.position().z() - z) * 100);
        for (int tick = 0; tick < 180; tick++) {
            hand.findHeight(things, null);
        }
        return hand.position().y();
    }

    @Test
    void withNothingFreeWithinTheBoxTheHeightIsTheRestHeight() {
        List<Point> ignored = List.of(
                new Point(0.2, 1.8, -1.3),
                new Point(0, 2.5, -0.5),
                new Point(new Vector3d(0, 1.5, -0.5), Device.LEFT_HAND));
        for (int round = 0; round < 50; round++) {
            assertThat(settleAt(
                            chance.nextDouble(-1, 1), chance.nextDouble(-1.5, 0), round % 2 == 0 ? List.of() : ignored))
                    .isCloseTo(REST_M, within(1e-9));
        }
    }

    @Test
    void overAnAimPointItSettlesAtThatPointsHeight() {
        for (int round = 0; round < 50; round++) {
            List<Point> things = things(1 + chance.nextInt(50), false);
            Vector3dc at = things.get(chance.nextInt(things.size())).at();
            assertThat(settleAt(at.x(), at.z(), things)).isCloseTo(at.y(), within(1e-9));
        }
    }

    @Test
    void betweenPointsItTakesTheTightestTrianglesWeights() {
        List<Point> things = List.of(
                new Point(-0.2, 0.5, -0.4),
                new Point(0.2, 1.1, -0.4),
                new Point(0, 2, -0.7),
                new Point(0.1, 0.3, -1.1));
        assertThat(settleAt(0, -0.5, things)).isCloseTo((0.5 + 1.1 + 2) / 3, within(1e-9));
        assertThat(settleAt(0.03, -0.67, things)).as("within close range").isCloseTo(2, within(1e-9));
    }

    @Test
    void itStaysBetweenTheAimPointsAndNeverMovesFasterThanItsRate() {
        for (int round = 0; round < 200; round++) {
            List<Point> things = things(chance.nextInt(12), round % 2 == 0);
            DoubleSummaryStatistics heights = DoubleStream.concat(
                            DoubleStream.of(REST_M),
                            things.stream().mapToDouble(thing -> thing.at().y()))
                    .summaryStatistics();
            settleAt(0.35 * chance.nextInt(-2, 3), -0.1 - 0.175 * chance.nextInt(7), things);
            double right = 0;
            double forward = 0;
            for (int tick = 0; tick < 200; tick++) {
                double beforeM = hand.position().y();
                right = tick % 40 == 39 ? chance.nextInt(-1, 2) : right;
                forward = tick % 40 == 39 ? chance.nextInt(-1, 2) : forward;
                hand.push(right, forward);
                hand.findHeight(things, null);
                assertThat(hand.position().y())
                        .isBetween(heights.getMin() - 1e-6, heights.getMax() + 1e-6)
                        .isCloseTo(beforeM, within(STEP_M + 1e-12));
            }
        }
    }
}
