package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;

class PointTest {
    private static final World FIELD = ReachTrial.world("""
            , 'solids': [{'type': 'cylinder', 'name': 'Tree', 'x': -6, 'z': 2, 'radiusM': 0.3, 'heightM': 3}],
              'zones': [{'type': 'box', 'name': 'Camp', 'x': 8, 'z': 9, 'widthM': 2, 'depthM': 2, 'heightM': 2}]""");
    private static final Phase POINT = ReachTrial.phase("point");
    private static final Phase TWO_LEGS =
            ReachTrial.phase("reach", "targets", "{'name': 'Green', 'x': 0, 'z': -4}, {'x': 3, 'z': -4}");

    private static ReachTrial trial(List<Phase> phases, String... settings) {
        return new ReachTrial(FIELD, 1, phases, List.of(), Plugins.builtIn(), settings);
    }

    /** They stand at (3, -4), which is 5 m from the start. */
    private static ReachTrial afterTwoLegs(String... settings) {
        return trial(List.of(TWO_LEGS, POINT), settings)
                .walk(0, -4, 2)
                .walk(3, -4, 2)
                .stand(1);
    }

    /** The right hand is a metre above their feet. */
    private static ReachTrial aim(ReachTrial done, double x, double z) {
        done.rightHand = new Vector3d(done.head.x, 1, done.head.z);
        Vector3d way = new Vector3d(x, 0, z).sub(done.rightHand).normalize();
        done.sample.setAim(Device.RIGHT_HAND, way.x, way.y, way.z);
        return done.stand(0.1);
    }

    private static ReachTrial pull(ReachTrial done, Channel trigger) {
        done.sample.setAxis(trigger, 1);
        done.stand(0.1).sample.setAxis(trigger, 0);
        return done.stand(0.1);
    }

    private static Map<String, Double> answer(ReachTrial done) {
        assertThat(done.events("pointed")).hasSize(1);
        return done.events("pointed").get(0).values();
    }

    @Test
    void theErrorsAreThoseOfAThreeFourFiveTriangle() {
        ReachTrial done = pull(aim(afterTwoLegs(), 3, 0), Channel.RIGHT_TRIGGER);

        Map<String, Double> answer = answer(done);
        assertThat(answer.get("error_m")).isCloseTo(3, within(0.003));
        assertThat(answer.get("true_distance_m")).isCloseTo(5, within(0.003));
        assertThat(answer.get("distance_error_m")).isCloseTo(-1, within(0.003));
        assertThat(answer.get("angle_error_deg")).as("to the left").isCloseTo(36.87, within(0.02));
        // The last ring was entered 0.6 m, and so 0.4 s, before the walk's end.
        assertThat(answer.get("response_time_s")).isCloseTo(0.4 + 1 + 0.1, within(0.025));
        assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
        done.assertReplays();
    }

    @Test
    void anAngleGoesTheShortWayRoundAndIsNegativeToTheRight() {
        assertThat(answer(pull(aim(afterTwoLegs(), 6, 0), Channel.RIGHT_TRIGGER))
                        .get("angle_error_deg"))
                .isCloseTo(73.74, within(0.02));

        Map<String, Double> answer =
                answer(pull(aim(afterTwoLegs("point.place=green"), -1, -8), Channel.RIGHT_TRIGGER));
        assertThat(answer.get("angle_error_deg")).isCloseTo(-45, within(0.02));
        assertThat(answer.get("abs_angle_error_deg")).isCloseTo(45, within(0.02));
        assertThat(answer.get("distance_error_m")).isCloseTo(Math.sqrt(32) - 3, within(0.003));
    }

    @Test
    void aPlaceCanBeOfTheWorldAndAnUnknownOneIsRefused() {
        assertThat(afterTwoLegs("point.place=Tree").values("point-asked", "x_m"))
                .containsExactly(-6.0);
        assertThat(afterTwoLegs("point.place=Camp").values("point-asked", "z_m"))
                .containsExactly(9.0);
        assertThatThrownBy(() -> trial(List.of(TWO_LEGS, POINT), "point.place=Red"))
                .hasMessageContainingAll("has a place called", "Red", "Green", "Camp");
        assertThatThrownBy(() -> trial(List.of(POINT, TWO_LEGS), "point.place=Green"))
                .as("a later phase's")
                .hasMessageContaining("Neither an earlier phase");
    }

    @Test
    void aPlaceThatNeverCameUpIsNotAskedFor() {
        Phase late = ReachTrial.phase("reach", "targets", "{'x': 0, 'z': -4}, {'name': 'Late', 'x': 3, 'z': -4}");
        ReachTrial done = trial(List.of(late, POINT), "point.place=Late", "trial.durationS=1")
                .stand(1.1);

        assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(done.events("point-asked")).isEmpty();
    }

    @Test
    void onlyAFreshPullOfTheRaysOwnHandAtTheGroundAnswers() {
        ReachTrial done = trial(List.of(POINT));
        pull(aim(done, 0, -2), Channel.RIGHT_TRIGGER);
        done.sample.setAxis(Channel.RIGHT_TRIGGER, 1);
        done.stand(1).sample.setAxis(Channel.RIGHT_TRIGGER, 0);
        done.sample.setAim(Device.RIGHT_HAND, 0, 0.6, -0.8);
        pull(done.stand(0.1), Channel.RIGHT_TRIGGER);
        done.sample.setAim(Device.LEFT_HAND, 0, -0.6, -0.8);
        pull(aim(done, 0, -2), Channel.LEFT_TRIGGER);
        assertThat(done.events("pointed")).isEmpty();

        Map<String, Double> answer = answer(pull(done, Channel.LEFT_TRIGGER));
        assertThat(answer.get("answer_x_m")).isCloseTo(-0.2, within(0.003));
        assertThat(answer.get("answer_z_m")).isCloseTo(-4 / 3.0, within(0.003));
        assertThat(answer).as("they stand on the place").doesNotContainKey("angle_error_deg");
    }

    @ParameterizedTest
    @ValueSource(strings = {"continuous", "teleport", "cart"})
    void travelIsOffAndTurningIsNot(String technique) {
        ReachTrial done = afterTwoLegs("technique=" + technique, "turn.mode=snap");
        done.sample.setAxis(Channel.LEFT_STICK_Y, 1);
        done.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        done.sample.setButton(Channel.BUTTON_A, true);
        done.sample.setButton(Channel.BUTTON_B, true);
        done.stand(1).sample.releaseAxes();
        done.stand(0.2).sample.setAxis(Channel.RIGHT_STICK_X, 1);
        done.stand(0.1);

        assertThat(done.trial.view().body().groundPoint().distance(3, 0, -4)).isLessThan(0.01);
        assertThat(done.events("respawn")).isEmpty();
        assertThat(done.events("snap-turn")).hasSize(1);
    }

    @Test
    void aGamepadsStickMovesTheMarkerWhileTheHeadStaysLevel() {
        ReachTrial done = trial(List.of(POINT), "technique=continuous", "hands.input=gamepad")
                .stand(0.1);
        done.sample.setExtra(ExtraInput.GAMEPAD_LEFT_Y, -1);
        done.stand(1).sample.setExtra(ExtraInput.GAMEPAD_LEFT_Y, 0);
        done.sample.setExtra(ExtraInput.GAMEPAD_LEFT_X, 1);
        done.stand(1).sample.setExtra(ExtraInput.GAMEPAD_LEFT_X, 0);
        done.stand(0.1).sample.setExtra(ExtraInput.GAMEPAD_LEFT_TRIGGER, 1);

        // It has gone 0.4 rad down from eyes 1.6 m high, and 1.2 rad to the right.
        Map<String, Double> answer = answer(done.stand(0.1));
        assertThat(answer.get("answer_x_m")).isCloseTo(1.6 / Math.tan(0.4) * Math.sin(1.2), within(0.06));
        assertThat(answer.get("answer_z_m")).isCloseTo(-1.6 / Math.tan(0.4) * Math.cos(1.2), within(0.06));
    }

    @Test
    void simulatedParticipantsWhoTurnByStickStillNeedAboutOneTeleportALeg() throws InterruptedException {
        Phase legs = ReachTrial.phase("reach", "targets", "{'turnDeg': '-135, -90, 90, 135', 'lengthM': 3}");
        ReachTrial done = trial(List.of(legs, POINT), "technique=teleport", "turn.mode=snap", "reach.count=20")
                .simulate();

        assertThat(done.events("teleport")).hasSizeBetween(20, 26);
        assertThat(done.events("snap-turn")).hasSizeGreaterThan(15);
        assertThat(done.events("pointed")).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("org.stridelab.runtime.trial.SimulatedReachTest#techniques")
    void simulatedParticipantsWhoRememberPerfectlyHitThePlaceWithEitherHand(String technique)
            throws InterruptedException {
        long leftHander = LongStream.iterate(1, seed -> seed + 1)
                .filter(seed -> Traits.draw(Seeds.derive(seed, "traits")).dominantHand() == Device.LEFT_HAND)
                .findFirst()
                .orElseThrow();
        for (long seed : new long[] {leftHander, leftHander + 1}) {
            String settings = technique
                    + " trial.timeLimitS=60 point.place=Green planted.point.errorSdDeg=0 planted.point.distanceSd=0";
            ReachTrial done = new ReachTrial(
                            FIELD, seed, List.of(TWO_LEGS, POINT), List.of(), Plugins.builtIn(), settings.split(" "))
                    .simulate();

            assertThat(answer(done).get("error_m")).isLessThan(0.06);
            assertThat(answer(done).get("response_time_s")).isBetween(0.6, 5.0);
            done.assertReplays();
        }
    }
}
