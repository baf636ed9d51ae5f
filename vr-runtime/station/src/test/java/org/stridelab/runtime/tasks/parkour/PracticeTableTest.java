package org.stridelab.runtime.tasks.parkour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Workplace;
import org.stridelab.runtime.trial.Puppet;

/** Gamepad hands at the practice course's table. */
class PracticeTableTest {
    private static final Device HAND = Device.RIGHT_HAND;

    private final Puppet puppet =
            new Puppet(CourseFile.builtIn("practice"), "technique=continuous", "hands.input=gamepad");
    private final GamepadHands pad = puppet.trial.view().gamepad();
    private final Workplace table = puppet.phases().workplace();

    private void hold(ExtraInput input, double value, double seconds) {
        puppet.sample.setExtra(input, value);
        puppet.pass(seconds);
    }

    private void tap(ExtraInput input, double seconds) {
        hold(input, 1, seconds);
        hold(input, 0, 0.05);
    }

    private void steerTo(Vector3dc inBox) {
        puppet.until(() -> {
            Vector3d way = inBox.sub(pad.position(HAND), new Vector3d()).mul(1, 0, -1);
            double tilt = way.length() < 0.005 ? 0 : 0.7 / way.length();
            puppet.sample.setExtra(ExtraInput.GAMEPAD_RIGHT_X, way.x * tilt);
            puppet.sample.setExtra(ExtraInput.GAMEPAD_RIGHT_Y, way.z * tilt);
            return tilt == 0;
        });
        puppet.pass(0.7);
    }

    private Graspable take(int item) {
        steerTo(PracticeTable.ITEMS.get(item).home());
        hold(ExtraInput.GAMEPAD_RIGHT_TRIGGER, 1, 0.05);
        return table.things().get(item);
    }

    @BeforeEach
    void travelToTheTableAndSwitchToTheHands() {
        puppet.handsTracked = false;
        puppet.tick();
        puppet.sample.setExtra(ExtraInput.GAMEPAD_LEFT_X, 0.47);
        hold(ExtraInput.GAMEPAD_LEFT_Y, 0.88, 3.2);
        tap(ExtraInput.GAMEPAD_X, 0.05);
        Vector3d feet = puppet.feet();
        puppet.pass(1);
        assertThat(puppet.feet()).as("the stick now moves a hand").isEqualTo(feet);
        puppet.sample.setExtra(ExtraInput.GAMEPAD_LEFT_X, 0);
        hold(ExtraInput.GAMEPAD_LEFT_Y, 0, 0.1);
    }

    @Test
    void everyThingCanBeTakenWithTheStickAloneWhereverTheHeadLooks() {
        for (int item = 0; item < PracticeTable.ITEMS.size(); item++) {
            puppet.yaw = item - 2;
            assertThat(take(item).holder()).as("item %d", item).isEqualTo(HAND);
            hold(ExtraInput.GAMEPAD_RIGHT_TRIGGER, 0, 3);
        }
        assertThat(puppet.events(EventTypes.TRACKING_LOST)).isEmpty();
    }

    @Test
    void aHeldThingIsTurnedRolledAndLiftedAndGlidesHome() {
        Pose home = table.things().get(2).pose();
        Graspable cube = take(2);
        puppet.pass(1);
        double heightM = pad.position(HAND).y();
        tap(ExtraInput.GAMEPAD_UP, 1);
        assertThat(pad.position(HAND).y() - heightM).isCloseTo(0.3, within(0.01));
        tap(ExtraInput.GAMEPAD_RIGHT_BUMPER, 0.4);
        assertThat(Math.toDegrees(Rotations.angleBetween(cube.pose().orientation(), home.orientation())))
                .isCloseTo(15, within(0.2));

        Pose rolled = cube.pose();
        Vector3d hand = new Vector3d(pad.position(HAND));
        hold(ExtraInput.GAMEPAD_LEFT_TRIGGER, 1, 0.05);
        tap(ExtraInput.GAMEPAD_RIGHT_X, 0.4);
        assertThat(Math.toDegrees(Rotations.angleBetween(cube.pose().orientation(), rolled.orientation())))
                .isCloseTo(30, within(0.2));
        assertThat(pad.position(HAND).distance(hand)).isLessThan(1e-3);

        hold(ExtraInput.GAMEPAD_RIGHT_TRIGGER, 0, 3);
        assertThat(cube.pose()).isEqualTo(home);
    }

    @Test
    void theKnobGuidesTheHandUpItsRailAndIsLetGoBesideIt() {
        Graspable knob = take(4);
        steerTo(PracticeTable.RAIL_END);
        assertThat(pad.position(HAND).y()).isCloseTo(PracticeTable.RAIL_END.y(), within(0.01));
        assertThat(knob.pose().position().distance(knob.rail().to())).isLessThan(0.04);
        steerTo(PracticeTable.RAIL_END.sub(0.3, 0, 0, new Vector3d()));
        assertThat(knob.holder()).isNotEqualTo(HAND);
    }
}
