package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;

/** Reach's rules and measures, on paths that can be worked out by hand. A time may be a tick or two off. */
class ReachTest {

    private static final World OPEN = ReachTrial.world("");
    private static final World TOWER = ReachTrial.world("""
            , 'solids': [{'type': 'cylinder', 'name': 'tower', 'x': -10, 'z': -2, 'radiusM': 1, 'heightM': 3.2}],
              'zones': [{'type': 'box', 'name': 'strip', 'x': 0, 'z': -2, 'widthM': 4, 'depthM': 1}]""");

    private static void assertHas(ReachTrial done, String name, double expected) {
        assertThat(done.mean(name)).as(name).isCloseTo(expected, within(0.025));
    }

    @Test
    void aDetourOfTwoThreeFourFiveTrianglesGivesItsTimesAnglesAndOffsets() {
        // After 1 s, 5 m to the right and 5 m back at 1 m/s. The ring is entered 0.1 m early.
        ReachTrial done = new ReachTrial(
                        OPEN, 1, "{'name': 'A', 'x': 0, 'z': -8}", "reach.radiusM=0.1", "reach.dwellS=2")
                .stand(1)
                .walk(3, -4, 5)
                .walk(0, -8, 5)
                .stand(3);

        assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(done.events("target-reached").get(0).cause()).isEqualTo("A");
        assertThat(done.events("target-reached").get(0).timeS()).isCloseTo(12.9, within(0.025));
        assertHas(done, "time_s", 10.9);
        assertHas(done, "start_time_s", 1.1);
        assertHas(done, "error_m", 0);
        assertHas(done, "exits", 0);
        assertHas(done, "stops", 1);
        assertHas(done, "distance_m", 10);
        assertThat(done.mean("efficiency")).isCloseTo(0.8, within(0.003));
        assertHas(done, "initial_angle_deg", -36.87);
        // The offset is a triangle, 3 m high and 10 s long, whose square has a mean of 3.
        assertHas(done, "offset_area_ms", 15);
        assertHas(done, "offset_mean_m", 15 / 10.9);
        assertHas(done, "offset_abs_m", 15 / 10.9);
        assertHas(done, "offset_sd_m", Math.sqrt(30 / 10.9 - Math.pow(15 / 10.9, 2)));
        done.assertReplays();
    }

    @Test
    void leavingTheRingStartsTheStayAgain() {
        ReachTrial done = new ReachTrial(OPEN, 1, "{'lengthM': 2}", "reach.dwellS=2")
                .walk(0, -3, 3)
                .walk(0, -2.25, 0.75)
                .stand(3);

        assertHas(done, "exits", 1);
        assertHas(done, "time_s", 3.4);
        assertHas(done, "error_m", 0.25);
        assertHas(done, "offset_abs_m", 0);
    }

    @Test
    void aStandstillCountsOnceTheMeanOfAQuarterSecondIsLow() {
        ReachTrial done = new ReachTrial(OPEN, 1, "{'lengthM': 2, 'still': true}")
                .walk(0, -2, 2)
                .stand(1);

        assertHas(done, "time_s", 2.24);
    }

    @Test
    void offsetsAreFromAPolylineAndNegativeToItsLeft() {
        ReachTrial done = new ReachTrial(OPEN, 1, "{'lengthM': 4, 'via': true}, {'turnDeg': -90, 'lengthM': 4}")
                .walk(0, -4, 4)
                .walk(0, -4.5, 0.02)
                .walk(4, -4.5, 4);

        // They enter the ring 0.33 m before they are abreast of its centre.
        assertHas(done, "time_s", 7.69);
        assertHas(done, "offset_mean_m", -0.5 * 3.68 / 7.69);
        assertThat(done.events("target-shown")).hasSize(1);
    }

    @Test
    void lookingAndSpreadArmsAreSharesOfTheTimeAndAZoneIsRecordedOnce() {
        ReachTrial done = new ReachTrial(TOWER, 1, "{'lengthM': 4.6}", "reach.lookAt=tower");
        done.handsApartM = 1.1;
        done.walk(0, -1, 1).handsApartM = 1;
        done.yaw = Math.PI / 2;
        done.walk(0, -3, 2).yaw = Math.toRadians(120);
        done.walk(0, -5, 2);

        assertHas(done, "spread_share", 0.25);
        assertHas(done, "look_share", 0.5);
        assertThat(done.events("zone")).singleElement().satisfies(zone -> {
            assertThat(zone.cause()).isEqualTo("strip");
            assertThat(zone.z()).isCloseTo(-1.5, within(0.02));
        });
    }

    @Test
    void aTurnOnTheSpotCountsWithinTenDegreesAndTheNextLegGoesOnFromIt() {
        ReachTrial done = new ReachTrial(OPEN, 1, "{'faceDeg': 90}, {'lengthM': 3}").stand(0.5);
        done.yaw = Math.toRadians(79);
        done.stand(0.5).yaw = Math.toRadians(81);
        done.stand(0.1);

        assertHas(done, "time_s", 1);
        assertThat(done.events("target-reached").get(0).values())
                .doesNotContainKeys("error_m", "efficiency", "offset_mean_m");
        assertThat(done.values("target-shown", "x_m").get(1)).isCloseTo(-3, within(1e-9));
    }

    @Test
    void aFallPutsThemBackAtTheLastTargetAndAddsNoDistance() {
        ReachTrial done = new ReachTrial(
                        OPEN, 1, "{'lengthM': 18.6}, {'turnDeg': 90, 'lengthM': 3.6}", "respawn.holdS=0")
                .walk(0, -21, 7)
                .stand(1.5)
                .walk(-4, -21, 2);

        assertThat(done.events("respawn")).extracting(TrialEvent::cause).containsExactly("fall");
        assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(done.values("target-reached", "distance_m").get(1)).isCloseTo(3 + 3.6, within(0.3));
    }

    @Test
    void aLoopIsCompleteWhenItsTimeIsUp() {
        ReachTrial done = new ReachTrial(
                        OPEN, 1, "{'x': 0, 'z': -2}, {'x': 0, 'z': 0}", "reach.loop=true", "trial.timeLimitS=4")
                .walk(0, -2, 1)
                .walk(0, 0, 1)
                .walk(0, -2, 1)
                .stand(2);

        assertThat(done.events("target-reached")).hasSize(3);
        assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
    }

    @Test
    void legsFollowFromTheSeedStayInTheRoomAndAddUpToTheirLength() throws InterruptedException {
        World room = WorldFile.builtIn("room");
        List<List<Double>> turns = new ArrayList<>();
        for (long seed : List.of(1, 1, 2)) {
            ReachTrial done = new ReachTrial(
                            room,
                            seed,
                            "{'turnDeg': '-45, 45', 'lengthM': '2 to 4'}",
                            "technique=continuous",
                            "reach.totalLengthM=30")
                    .simulate();
            turns.add(done.values("target-shown", "turn_deg"));

            assertThat(done.values("target-shown", "length_m").stream()
                            .mapToDouble(length -> length)
                            .sum())
                    .isCloseTo(30, within(1e-6));
            assertThat(done.events("target-shown"))
                    .allSatisfy(shown -> assertThat(room.objectionTo(
                                    shown.values().get("x_m"), 0, shown.values().get("z_m"), 0))
                            .isEmpty());
            assertThat(done.trial.outcome()).contains(Outcome.COMPLETE);
        }
        assertThat(turns.get(0))
                .isEqualTo(turns.get(1))
                .isNotEqualTo(turns.get(2))
                .contains(45.0, -45.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'lengthM': 1}, {'name': 'B', 'x': -10, 'z': -2.5} | Target 2 (B) at x = -10, z = -2.5 lies inside the solid
            {'lengthM': 15}, {'lengthM': 6} | Target 2 at x = 0, z = -21 lies off the floor
            {'x': 0, 'y': 3, 'z': -4} | lies in the air
            {'x': 1} | needs a place (x and z)
            {'turnDeg': 90} | needs a place (x and z)
            {'lengthM': 1, 'via': true} | must end with a target
            {'lengthM': 1, 'lookAt': 'mast'} | has no such solid
            """)
    void aTargetThatCannotBeReachedIsRefused(String targets, String message) {
        assertThatThrownBy(() -> new ReachTrial(TOWER, 1, targets)).hasMessageContaining(message);
    }
}
