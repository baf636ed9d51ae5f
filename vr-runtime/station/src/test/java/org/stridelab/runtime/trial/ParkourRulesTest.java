package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;

class ParkourRulesTest {
    @Test
    void bannerTimesAreInterpolatedWithinTheTick() {
        Puppet puppet = new Puppet(Puppet.straight(""), "arm-swing.maxSpeedMps=7", "arm-swing.powerAtRun=0.2");
        puppet.sprintTo(300);
        List<TrialEvent> ends = puppet.events("stage-end");
        assertThat(ends.get(1).timeS() - ends.get(0).timeS()).isCloseTo(190 / 7.0, within(1e-4));
        assertThat(ends).extracting(end -> end.value(EventTypes.DISTANCE_M)).containsExactly(90.0, 190.0);
        assertThat(puppet.events(EventTypes.TRIAL_END))
                .extracting(TrialEvent::cause)
                .containsExactly("complete");
    }

    @Test
    void oneMotionTravelsAsFarOnAnyDisplay() {
        List<Double> distances = new ArrayList<>();
        for (int hz : new int[] {90, 72, 120}) {
            Puppet puppet = new Puppet(Puppet.straight(""), "trial.timeLimitS=20");
            puppet.displayHz = hz;
            puppet.sprint();
            puppet.swingM = 0.2;
            puppet.until(() -> {
                puppet.yaw = 0.2 * Math.sin(2 * puppet.nowS);
                return puppet.trial.isOver();
            });
            distances.add(puppet.events(EventTypes.TRIAL_END).get(0).value(EventTypes.DISTANCE_M));
        }
        assertThat(distances.get(0))
                .as("well below top speed, where the rate could matter")
                .isBetween(80.0, 150.0);
        assertThat(distances).allSatisfy(metres -> assertThat(metres).isCloseTo(distances.get(0), withinPercentage(1)));
    }

    @Test
    void aJumpRisesItsFullHeightAndOnlyFromTheGround() {
        for (boolean requireGround : new boolean[] {true, false}) {
            Puppet puppet = new Puppet(Puppet.straight(""), "jump.requireGround=" + requireGround);
            puppet.pass(0.1);
            puppet.press(Channel.BUTTON_A);
            puppet.pass(0.1);
            puppet.press(Channel.BUTTON_A);
            puppet.pass(15 / 9.81 - 0.12);
            assertThat(puppet.feet().y).isCloseTo(11.468, within(0.005));
            puppet.press(Channel.BUTTON_A);
            assertThat(puppet.events(EventTypes.JUMP)).hasSize(requireGround ? 1 : 2);
            puppet.until(() -> puppet.body().isGrounded());
            assertThat(puppet.feet().y).isCloseTo(0, within(1e-4));
        }
    }

    @Test
    void aBannerCountsAtAnyHeightButOnlyOnce() {
        Puppet puppet = new Puppet(Puppet.straight(""));
        puppet.sprintTo(85);
        puppet.press(Channel.BUTTON_A);
        puppet.sprintTo(120);
        puppet.yaw = Math.PI;
        puppet.until(() -> puppet.alongM() < 8);
        puppet.yaw = 0;
        puppet.sprintTo(120);
        assertThat(puppet.events("stage-end")).singleElement().matches(end -> end.y() > 11);
        assertThat(puppet.events("stage-start")).hasSize(2);
    }

    @Test
    void runningTheLoopBackwardPassesNoBanner() {
        Puppet puppet = new Puppet(CourseFile.builtIn("parkour"), "docking.count=0");
        puppet.tick();
        puppet.yaw = Math.PI + 0.5;
        puppet.sprint();
        puppet.until(() -> puppet.alongM() < -20);
        assertThat(puppet.phases().stage()).isZero();
    }

    @Test
    void onlyTheRunningStagesCoinsCountAndOnlyWithinReach() {
        String coins =
                ", 'coins': [{'alongM': 30, 'rightM': 1.99}, {'alongM': 40, 'rightM': -2.01}, {'alongM': 50, 'aboveM': 3.19},"
                        + " {'alongM': 60, 'aboveM': 3.21}, {'alongM': 100.5}]";
        Puppet puppet = new Puppet(Puppet.straight(coins));
        puppet.sprintTo(300);
        assertThat(puppet.events("coin"))
                .extracting(coin -> coin.value("coin"), TrialEvent::stage, coin -> coin.z() < -100)
                .containsExactly(tuple(1.0, 1, false), tuple(3.0, 1, false), tuple(5.0, 2, true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leavingTheRoadIsAFallAlsoInTheAir(boolean jump) {
        Puppet puppet = new Puppet(Puppet.straight(""));
        puppet.sprintTo(40);
        puppet.yaw = 1;
        if (jump) {
            puppet.press(Channel.BUTTON_A);
        }
        puppet.until(() -> puppet.alongM() < 20);
        assertThat(puppet.events(EventTypes.RESPAWN))
                .extracting(TrialEvent::cause)
                .containsExactly("fall");
        assertThat(puppet.events(EventTypes.COLLISION))
                .extracting(TrialEvent::cause)
                .isEqualTo(jump ? List.of() : List.of("kerb"));
        assertThat(puppet.recording().frames()).allMatch(frame -> jump || frame.get(Channel.RIG_Y_M) < 0.21);
    }

    @Test
    void aGapIsAFallAndTheRespawnIsNoDistance() {
        Puppet puppet = new Puppet(CourseFile.builtIn("obstacle"), "docking.count=0");
        puppet.sprintTo(39);
        puppet.until(() -> puppet.alongM() < 20);
        puppet.trial.stop("test");
        assertThat(puppet.events(EventTypes.RESPAWN))
                .extracting(TrialEvent::cause)
                .containsExactly("fall");
        assertThat(puppet.events(EventTypes.TRIAL_END).get(0).value(EventTypes.DISTANCE_M))
                .isBetween(34.0, 40.0);
    }

    @Test
    void fallingUnderABannerDoesNotPassIt() {
        Puppet puppet = new Puppet(
                Puppet.course("'road': [{'type': 'straight', 'lengthM': 50}, {'type': 'gap', 'lengthM': 5.5},"
                        + " {'type': 'straight', 'lengthM': 20}], 'banners': [{'alongM': 10}, {'alongM': 55.5}]"));
        puppet.sprintTo(49);
        puppet.pass(1.5);
        assertThat(puppet.events("stage-end")).isEmpty();
        assertThat(puppet.events(EventTypes.RESPAWN)).hasSize(1);
    }

    @Property(seed = "1", tries = 25)
    void noSpeedOrAngleGetsThroughAWall(
            @ForAll @DoubleRange(min = 2, max = 30) double speed,
            @ForAll @DoubleRange(min = -0.6, max = 0.6) double yaw) {
        Puppet puppet = new Puppet(
                Puppet.straight(", 'walls': [{'alongM': 60, 'heightM': 3, 'depthM': 0.2}]"),
                "arm-swing.maxSpeedMps=" + speed,
                "arm-swing.translationGain=2",
                "arm-swing.accelMps2=200");
        puppet.sprintTo(57);
        puppet.yaw = yaw;
        puppet.pass(1);
        assertThat(puppet.recording().frames()).allMatch(frame -> frame.get(Channel.RIG_Z_M) >= -59.501);
        assertThat(puppet.events(EventTypes.COLLISION))
                .filteredOn(hit -> hit.cause().equals("wall"))
                .hasSize(1);
    }

    @Test
    void realStepsMoveTheBodyButNotThroughAWall() {
        Puppet puppet = new Puppet(Puppet.straight(", 'walls': [{'alongM': 7.5, 'heightM': 3, 'depthM': 0.5}]"));
        puppet.tick();
        for (int i = 1; i <= 400; i++) {
            puppet.head.z = -i / 100.0;
            puppet.tick();
            assertThat(puppet.alongM()).isCloseTo(Math.min(7, 5 + i / 100.0), within(0.001));
        }
        assertThat(puppet.body().speedMps()).isZero();
    }

    @Test
    void theFeetFollowTheHillWithoutLeavingIt() {
        Course parkour = CourseFile.builtIn("parkour");
        Puppet puppet = new Puppet(parkour, "docking.count=0", "arm-swing.maxSpeedMps=13");
        puppet.sprint();
        while (!puppet.trial.isOver()) {
            puppet.followRoad();
            puppet.tick();
            assertThat(puppet.feet().y)
                    .isCloseTo(parkour.road().pointAt(puppet.alongM()).y(), within(0.001));
        }
    }

    @Test
    void aTrialTimesOutWithItsFinishedStagesKept() {
        Puppet puppet = new Puppet(Puppet.straight(""), "trial.timeLimitS=15");
        puppet.sprintTo(300);
        TrialEvent end = puppet.events(EventTypes.TRIAL_END).get(0);
        assertThat(end.cause()).isEqualTo("timed-out");
        assertThat(90 + puppet.events("stage-abandoned").get(0).value(EventTypes.DISTANCE_M))
                .isCloseTo(end.value(EventTypes.DISTANCE_M), within(1e-5));
        assertThat(end.timeS() - puppet.events("stage-start").get(0).timeS()).isCloseTo(15, within(0.012));
        assertThat(puppet.events("stage-end")).hasSize(1);
    }

    @Test
    void aSwayingHeadAddsNoDistance() {
        Puppet puppet = new Puppet(Puppet.straight(""));
        puppet.sprintTo(20);
        puppet.release();
        puppet.pass(1);
        double travelledM = puppet.alongM() - 10;
        Random noise = new Random(1);
        for (int i = 0; i < Ticks.in(60); i++) {
            puppet.head.x = 0.02 * Math.sin(i / 30.0) + noise.nextGaussian() * 0.0005;
            puppet.tick();
        }
        puppet.trial.stop("test");
        assertThat(puppet.events(EventTypes.TRIAL_END).get(0).value(EventTypes.DISTANCE_M))
                .isCloseTo(travelledM, within(0.1));
    }
}
