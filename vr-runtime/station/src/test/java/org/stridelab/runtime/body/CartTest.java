package org.stridelab.runtime.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.physics.FlatGround;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Puppet;

class CartTest {
    private static Locomotion cart(String... settings) {
        return Plugins.builtIn()
                .locomotion(
                        Catalogue.builtIn()
                                .resolve(
                                        "test",
                                        Stream.concat(Stream.of("technique=cart"), Stream.of(settings))
                                                .toList()),
                        new FlatGround());
    }

    private static void drive(Locomotion cart, double seconds, Channel trigger) {
        for (int tick = 0; tick < Ticks.in(seconds); tick++) {
            step(
                    cart,
                    TransformationsTest.frame(
                            new Vector3d(0, 1.2, 0), new Quaterniond(), sample -> sample.setAxis(trigger, 1)));
        }
    }

    /** The cart is worked out here from its own position and yaw, and the head's pose as cart * track. */
    @Test
    void theHeadsWorldPoseIsTheCartsTimesTheTrackedOneWhateverTheHeadDoes() {
        Random chance = new Random(6);
        for (int round = 0; round < 20; round++) {
            Locomotion cart = cart();
            Pose seat = Pose.at(chance.nextDouble(-2, 2), 0, chance.nextDouble(-2, 2), chance.nextDouble(-3, 3));
            step(
                    cart,
                    TransformationsTest.frame(
                            seat.transform(new Vector3d(0, 1.2, 0)), seat.orientation(), sample -> {}));
            Vector3d position = new Vector3d();
            double yaw = 0;
            for (int tick = 0; tick < 200; tick++) {
                int direction = chance.nextInt(5) == 0 ? -1 : 1;
                int steering = chance.nextInt(3) == 0 ? 0 : round % 2 * 2 - 1;
                Pose track = Pose.at(
                        chance.nextDouble(-0.3, 0.3), 1.2, chance.nextDouble(-0.3, 0.3), chance.nextDouble(-3, 3));
                Pose tracked = seat.times(track);
                InputFrame input = TransformationsTest.frame(tracked.position(), tracked.orientation(), sample -> {
                    sample.setAxis(direction > 0 ? Channel.RIGHT_TRIGGER : Channel.LEFT_TRIGGER, 1);
                    sample.setAxis(Channel.LEFT_STICK_X, steering);
                });
                step(cart, input);
                position.add(new Vector3d(0, 0, -direction * 1.4 / 90).rotateY(yaw));
                yaw -= steering * Math.toRadians(60) / 90;
                Pose expected = Pose.at(position.x, 0, position.z, yaw).times(track);
                Pose head = cart.body().inWorld(input, Device.HEAD);
                assertThat(head.position().distance(expected.position())).isLessThan(0.002);
                assertThat(Rotations.angleBetween(head.orientation(), expected.orientation()))
                        .isLessThan(0.001);
            }
        }
    }

    @Test
    void holdMovesOnlyWhileATriggerIsHeld() {
        Locomotion cart = cart();
        drive(cart, 2, Channel.RIGHT_TRIGGER);
        drive(cart, 1, Channel.LEFT_TRIGGER);
        drive(cart, 1, Channel.LEFT_GRIP);
        assertThat(cart.body().groundPoint().z()).isCloseTo(-1.4, within(1e-9));
    }

    @Test
    void cruiseKeepsItsSpeedUpToALimitAndBrakesToAStandBeforeItReverses() {
        Locomotion cart = cart("cart.mode=cruise", "cart.speedMps=3");
        drive(cart, 0.5, Channel.RIGHT_TRIGGER);
        drive(cart, 3, Channel.LEFT_GRIP);
        assertThat(cart.body().speedMps()).isCloseTo(1, within(1e-9));
        drive(cart, 3, Channel.RIGHT_TRIGGER);
        assertThat(cart.body().speedMps()).isCloseTo(3, within(1e-9));
        drive(cart, 3, Channel.LEFT_TRIGGER);
        assertThat(cart.body().speedMps()).isZero();

        drive(cart, 0.1, Channel.LEFT_GRIP);
        double stoppedAt = cart.body().groundPoint().z();
        drive(cart, 0.1, Channel.LEFT_TRIGGER);
        drive(cart, 0.1, Channel.LEFT_GRIP);
        assertThat(cart.body().groundPoint().z()).isGreaterThan(stoppedAt);
        assertThat(cart.body().speedMps()).as("it does not creep").isZero();
    }

    @Test
    void seatedEyesAreLiftedToStandingHeight() {
        Locomotion cart = cart("body.eyeHeightM=1.7");
        drive(cart, 0.1, Channel.RIGHT_TRIGGER);
        assertThat(cart.body().rig().transform(new Vector3d(0, 1.2, 0)).y).isCloseTo(1.7, within(1e-9));
    }

    @Test
    void neitherAPauseNorRecentringTakesALeanForTheSeat() {
        Locomotion cart = cart("body.eyeHeightM=1.7");
        InputFrame leaning = TransformationsTest.frame(new Vector3d(0.4, 0.8, 0), new Quaterniond(), sample -> {});
        drive(cart, 0.1, Channel.LEFT_GRIP);
        step(cart, leaning);
        cart.reanchor();
        step(cart, leaning);
        for (int tick = 0; tick < 270; tick++) {
            step(
                    cart,
                    TransformationsTest.frame(
                            new Vector3d(0, 1.2, 0),
                            new Quaterniond(),
                            sample -> sample.setAxis(Channel.LEFT_STICK_X, 1)));
        }
        assertThat(cart.body().groundPoint().length()).isLessThan(1e-6);
        step(cart, leaning);
        cart.recentre();
        step(cart, leaning);
        assertThat(cart.body().underHead().y()).isCloseTo(-0.5, within(1e-9));
    }

    @Test
    void afterARespawnTheCartHeadsAlongTheRoadWhereverItsPassengerLooks() {
        Puppet puppet = new Puppet(Puppet.straight(""), "technique=cart", "cart.speedMps=10");
        puppet.sprintTo(20);
        puppet.yaw = 1;
        puppet.sample.setAxis(Channel.LEFT_STICK_X, 1);
        puppet.pass(0.3);
        puppet.sample.setAxis(Channel.LEFT_STICK_X, 0);
        puppet.press(Channel.BUTTON_B);
        puppet.sprintTo(60);
        assertThat(puppet.feet().x).isCloseTo(0, within(1e-6));
    }

    @Test
    void aClosedBannerEndsTheCruise() {
        Puppet puppet = new Puppet(
                Puppet.straight(", 'dockingZones': [{'alongM': 90}]"),
                "technique=cart",
                "cart.mode=cruise",
                "cart.speedMps=6");
        puppet.sprintTo(50);
        puppet.release();
        puppet.pass(15);
        puppet.head.z += 0.5;
        puppet.pass(1);
        assertThat(puppet.alongM())
                .as("having leant back, they are not driven up to it again")
                .isCloseTo(98, within(0.01));
    }

    private static void step(Locomotion cart, InputFrame input) {
        cart.followHead(input);
        cart.travel(input);
    }
}
