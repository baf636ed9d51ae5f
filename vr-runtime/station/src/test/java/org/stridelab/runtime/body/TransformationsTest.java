package org.stridelab.runtime.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.TickSampler;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Move;
import org.stridelab.runtime.physics.FlatGround;

/** Each transformation has its effect and leaves its fixed point alone, on bodies that are anywhere, tilted and scaled. */
class TransformationsTest {
    private static final double EXACT = 1e-9;

    private final Random chance = new Random(4);

    static InputFrame frame(Vector3dc head, Quaterniondc orientation, Consumer<InputSample> more) {
        InputSample sample = new InputSample();
        sample.setPose(Device.HEAD, head, orientation);
        more.accept(sample);
        TickSampler sampler = new TickSampler();
        sampler.offer(0, sample);
        return sampler.borrow();
    }

    private Vector3d anywhere(double most) {
        return new Vector3d(chance.nextDouble(-most, most), chance.nextDouble(0, most), chance.nextDouble(-most, most));
    }

    private Vector3d someUp() {
        return new Vector3d(chance.nextDouble(-0.5, 0.5), 1, chance.nextDouble(-0.5, 0.5)).normalize();
    }

    private double angle() {
        return chance.nextDouble(-Math.PI, Math.PI);
    }

    /** Gives each of many random bodies to a check, with its camera's place in tracking space. */
    private void forAllBodies(BiConsumer<Body, Vector3dc> check) {
        for (int i = 0; i < 300; i++) {
            Body body = new Body(new FlatGround());
            InputFrame input =
                    frame(anywhere(3), new Quaterniond().rotationYXZ(angle(), angle() / 3, angle() / 6), sample -> {});
            body.followHead(input, false);
            body.setFloor(i % 3 == 0 ? -0.4 : 0);
            body.turn(angle());
            body.setScale(i % 2 == 0 ? 1 : chance.nextDouble(0.2, 20));
            body.tiltTo(i % 4 < 2 ? Landing.UP : someUp());
            Vector3d at = anywhere(100);
            body.setGroundPoint(at);
            check.accept(body, input.position(Device.HEAD, new Vector3d()));
        }
    }

    /** From the origin, as a renderer finds it. */
    private static Vector3d inWorld(Body body, Vector3dc tracked) {
        return body.orientation()
                .transform(new Vector3d(tracked).mul(body.scale()))
                .add(body.origin(new Vector3d()));
    }

    private static Vector3d up(Body body) {
        return body.orientation().transform(new Vector3d(0, 1, 0));
    }

    private static void assertSame(Vector3dc actual, Vector3dc expected) {
        assertThat(actual.distance(expected)).isLessThan(EXACT);
    }

    private static void assertKeeps(Supplier<Vector3dc> fixed, Body body, Move transformation) {
        Vector3d before = new Vector3d(fixed.get());
        transformation.apply(body);
        assertSame(fixed.get(), before);
    }

    @Test
    void anOriginMovementTranslatesAsFarAsTheConstraintAllows() {
        forAllBodies((body, camera) -> {
            Vector3d way = anywhere(5).mul(1, -30, 1);
            Vector3d expected = body.origin(new Vector3d())
                    .add(way.x, Math.max(way.y, -body.groundPoint().y()), way.z);
            assertKeeps(() -> up(body), body, Move.by(way.x, way.y, way.z));
            assertSame(body.origin(new Vector3d()), expected);
        });
    }

    @Test
    void aGroundPositionPutsThePointUnderTheHeadThere() {
        forAllBodies((body, camera) -> {
            Vector3d to = anywhere(100);
            assertKeeps(
                    () -> body.orientation().transform(body.gaze(), new Vector3d()),
                    body,
                    moved -> body.setGroundPoint(to));
            assertSame(inWorld(body, new Vector3d(camera.x(), body.underHead().y(), camera.z())), to);
        });
    }

    @Test
    void aYawRotationTurnsAboutTheOriginsUpAndKeepsTheGroundPoint() {
        forAllBodies((body, camera) -> {
            double radians = angle();
            Vector3d up = up(body);
            Vector3d expected =
                    body.orientation().transform(body.gaze(), new Vector3d()).rotateAxis(radians, up.x, up.y, up.z);
            assertKeeps(() -> inWorld(body, body.underHead()), body, Move.turning(radians));
            assertSame(body.orientation().transform(body.gaze(), new Vector3d()), expected);
        });
    }

    @Test
    void aScaleKeepsTheGroundPoint() {
        forAllBodies((body, camera) -> {
            double scale = chance.nextDouble(0.2, 100);
            assertKeeps(() -> inWorld(body, body.underHead()), body, moved -> moved.setScale(scale));
            assertThat(inWorld(body, camera).distance(body.groundPoint()))
                    .isCloseTo(scale * (camera.y() - body.underHead().y()), within(EXACT));
        });
    }

    @Test
    void aCameraForwardAlignmentKeepsTheCamera() {
        forAllBodies((body, camera) -> {
            double yaw = angle();
            assertKeeps(() -> inWorld(body, camera), body, moved -> moved.turnTo(yaw));
            assertThat(Math.IEEEremainder(body.gazeYaw() - yaw, 2 * Math.PI)).isCloseTo(0, within(EXACT));
        });
    }

    @Test
    void anUpAlignmentKeepsTheOriginAndNotTheBody() {
        forAllBodies((body, camera) -> {
            Vector3d up = someUp();
            Vector3d feet = new Vector3d(body.groundPoint());
            assertKeeps(() -> body.origin(new Vector3d()), body, moved -> moved.tiltTo(up));
            assertSame(up(body), up);
            assertThat(body.groundPoint().distance(feet)).isGreaterThan(1e-4);
        });
    }

    @Test
    void aTechniquesMovesAreMadeInTheirOrderAndOneThatIsNoNumberIsItsFailure() {
        List<Integer> made = new ArrayList<>();
        Settings settings = Catalogue.builtIn().defaults();
        Locomotion locomotion = new Locomotion(
                settings, new FlatGround(), Catalogue.builtIn().techniques().get(0), tick -> {
                    tick.apply(body -> made.add(1));
                    tick.apply(body -> made.add(2));
                    tick.apply(Move.by(Double.NaN, 0, 0));
                });
        for (int tick = 0; tick < 2; tick++) {
            locomotion.travel(frame(new Vector3d(), new Quaterniond(), sample -> {}));
        }
        assertThat(made).containsExactly(1, 2);
        assertThat(locomotion.body().groundPoint().length()).isZero();
        assertThat(locomotion.failure().sentence().orElseThrow()).contains("finite");
    }
}
