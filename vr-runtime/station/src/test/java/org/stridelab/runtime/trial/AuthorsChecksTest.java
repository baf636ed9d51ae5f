package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;

/** The six checks by which the published technique's author tested it. */
class AuthorsChecksTest {
    private static final Course PARKOUR = CourseFile.builtIn("parkour");

    private static void runAlongRoad(Puppet puppet, double toM) {
        puppet.sprint();
        puppet.until(() -> {
            puppet.followRoad();
            return puppet.alongM() >= toM || puppet.trial.isOver();
        });
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 350})
    void standingStillForThreeSecondsGivesNoDriftEvenOnTheHill(double alongM) {
        Puppet puppet = new Puppet(PARKOUR, "docking.count=0");
        runAlongRoad(puppet, alongM);
        puppet.release();
        puppet.pass(4);
        Vector3d before = puppet.feet();
        puppet.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        puppet.pass(3);
        assertThat(puppet.feet().distance(before)).isLessThan(1e-4);
    }

    @Test
    void smallSwingsMoveNothingUntilPowerPassesTheDeadZone() {
        Puppet puppet = new Puppet(Puppet.straight(""));
        puppet.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        puppet.tick();
        while (puppet.power() <= 0.08) {
            assertThat(puppet.alongM()).isEqualTo(5);
            puppet.swingM += 0.0001;
            puppet.tick();
        }
        assertThat(puppet.nowS).as("the swing grew for a good while").isGreaterThan(1);
        puppet.swingM += 0.02;
        puppet.pass(2);
        assertThat(puppet.alongM()).isGreaterThan(5.1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 8})
    void releasingTheTriggerStopsASprintAtTheDeceleration(double decel) {
        Puppet puppet = new Puppet(Puppet.straight(""), "arm-swing.decelMps2=" + decel);
        puppet.sprintTo(60);
        double speed = puppet.body().speedMps();
        double gait = puppet.gait();
        assertThat(speed).isCloseTo(10, within(0.05));
        puppet.sample.setAxis(Channel.RIGHT_TRIGGER, 0);
        double releasedS = puppet.nowS;
        puppet.pass(0.3);
        assertThat(puppet.gait()).isCloseTo(gait / Math.E, within(0.001));
        puppet.until(() -> puppet.body().speedMps() == 0);
        assertThat(puppet.nowS - releasedS).isCloseTo(speed / decel, within(Ticks.SECONDS_EACH));
    }

    @ParameterizedTest
    @ValueSource(doubles = {7, 10, 13})
    void threeRunsThroughTheBendsStayOnTheRoad(double topSpeed) {
        Puppet puppet = new Puppet(PARKOUR, "docking.count=0", "arm-swing.maxSpeedMps=" + topSpeed);
        runAlongRoad(puppet, 250);
        assertThat(puppet.events(EventTypes.RESPAWN)).isEmpty();
        assertThat(puppet.events(EventTypes.COLLISION)).isEmpty();
        assertThat(puppet.phases().stage()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"true, 23", "false, 18"})
    void jumpingCollectsTheFloatingCoins(boolean jump, int coins) {
        Puppet puppet = new Puppet(PARKOUR, "docking.count=0");
        runAlongRoad(puppet, 521);
        if (jump) {
            puppet.press(Channel.BUTTON_A);
        }
        runAlongRoad(puppet, 600);
        assertThat(puppet.events("coin")).filteredOn(coin -> coin.stage() == 3).hasSize(coins);
    }

    @ParameterizedTest
    @CsvSource({"40, 2", "230, 218.2", "360, 218.2", "530, 400.6"})
    void respawningAnywhereResetsPositionAndVelocity(double alongM, double checkpointM) {
        Puppet puppet = new Puppet(PARKOUR, "docking.count=0");
        runAlongRoad(puppet, alongM);
        puppet.press(Channel.BUTTON_A);
        puppet.pass(0.2);
        puppet.press(Channel.BUTTON_Y);
        RoadPoint checkpoint = PARKOUR.road().pointAt(checkpointM);
        puppet.pass(0.15);
        assertThat(puppet.feet().distance(checkpoint.x(), checkpoint.y(), checkpoint.z()))
                .isLessThan(0.001);
        assertThat(Math.cos(puppet.body().gazeYaw() - checkpoint.yaw())).isCloseTo(1, within(1e-6));
        assertThat(puppet.gait()).isZero();
        puppet.pass(0.05);
        assertThat(puppet.body().speedMps()).isLessThan(1);
        assertThat(puppet.feet().y).isCloseTo(checkpoint.y(), within(0.001));
        assertThat(puppet.events(EventTypes.RESPAWN)).singleElement().satisfies(event -> {
            assertThat(event.cause()).isEqualTo("button");
            assertThat(event.value("along_m")).isCloseTo(alongM + 2, within(1.5));
        });
    }
}
