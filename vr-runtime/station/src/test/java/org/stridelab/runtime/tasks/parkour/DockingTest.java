package org.stridelab.runtime.tasks.parkour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.trial.Puppet;

class DockingTest {
    private final Puppet puppet = new Puppet(Puppet.straight(", 'dockingZones': [{'alongM': 90}]"), "docking.count=2");

    private DockingTask task() {
        return puppet.parkour().docking();
    }

    private void arrive() {
        puppet.sprintTo(90);
        puppet.release();
        puppet.until(() -> task().phase() == DockingTask.Phase.READY);
        puppet.pass(0.1);
    }

    private void touch(Vector3dc point) {
        puppet.rightHand = new Pose(point, new Quaterniond());
        puppet.pass(0.1);
    }

    private void dock(Pose error) {
        touch(task().startButton());
        puppet.rightHand = task().shape();
        puppet.sample.setAxis(Channel.RIGHT_GRIP, 1);
        puppet.pass(0.1);
        puppet.rightHand = task().target().times(error);
        puppet.pass(1);
        puppet.sample.setAxis(Channel.RIGHT_GRIP, 0);
        touch(task().doneButton());
    }

    @Test
    void theClosingBannerBlocksTheWayUntilTheDockingsAreDone() {
        puppet.sprintTo(95);
        puppet.press(Channel.BUTTON_A);
        puppet.pass(5);
        assertThat(puppet.alongM()).isCloseTo(98.5, within(0.001));
        assertThat(puppet.events(EventTypes.COLLISION))
                .extracting(TrialEvent::cause)
                .containsExactly("closed-banner");
        puppet.release();
        puppet.pass(1);
        puppet.head.z = -0.8;
        puppet.pass(1);
        assertThat(puppet.alongM())
                .as("there is room to lean right over the target")
                .isCloseTo(99.3, within(0.001));
        assertThat(puppet.events(EventTypes.COLLISION)).hasSize(1);
        dock(Pose.at(0, 0, 0, 0));
        puppet.head.z = -2;
        puppet.tick();
        assertThat(puppet.alongM()).as("but none to walk through").isCloseTo(99.5, within(0.001));
        touch(task().startButton());
        assertThat(task().phase()).isEqualTo(DockingTask.Phase.COUNTDOWN);
        touch(task().doneButton());
        puppet.pass(3);
        assertThat(puppet.parkour().isBannerClosed()).isTrue();
        dock(Pose.at(0, 0, 0, 0));
        puppet.rightHand = null;
        puppet.sprintTo(105);
        assertThat(puppet.phases().stage()).isEqualTo(2);
    }

    @Test
    void errorsAreMeasuredAsTheyWereMade() {
        arrive();
        dock(Pose.at(0.03, 0, 0.04, Math.toRadians(170)));
        TrialEvent done = puppet.events("docking-done").get(0);
        assertThat(done.value("position_error_m")).isCloseTo(0.05, within(0.0003));
        assertThat(done.value("angle_error_deg")).isCloseTo(10, within(0.03));
        assertThat(done.value("course_error_m")).isCloseTo(0.15, within(0.001));
        assertThat(done.timeS() - puppet.events("docking-start").get(0).timeS()).isCloseTo(1.2, within(0.001));
    }

    @Test
    void anUpsideDownTCanScoreZeroOnTheCoursesScaleButNotOnOurs() {
        Pose target = Pose.at(0, 0, 0, 0);
        Pose flipped = new Pose(new Vector3d(0, 2 * (0.5 / 3 - 0.25), 0), new Quaterniond(0, 0, 1, 0));
        assertThat(TShape.courseErrorM(flipped, target)).isCloseTo(0, within(1e-9));
        assertThat(TShape.angleErrorDeg(flipped, target)).isCloseTo(180, within(1e-6));
    }

    @Test
    void doneCountsOnlyAfterTheTWasGrabbedAndLaidDown() {
        arrive();
        touch(task().startButton());
        touch(task().doneButton());
        puppet.sample.setAxis(Channel.RIGHT_GRIP, 0.95);
        touch(task().shape().position());
        assertThat(task().isHeld()).isFalse();
        puppet.sample.setAxis(Channel.RIGHT_GRIP, 1);
        touch(task().shape().transform(new Vector3d(0.11, -0.1, 0)));
        assertThat(task().isHeld()).as("6 cm from the stem").isFalse();
        touch(task().shape().transform(new Vector3d(0.09, -0.1, 0)));
        assertThat(task().isHeld()).as("4 cm from the stem").isTrue();
        touch(task().doneButton());
        assertThat(task().done()).isZero();
    }

    @Test
    void thePanelStaysPutOnceTheTravelClockHasStopped() {
        arrive();
        dock(Pose.at(0, 0, 0, 0));
        Pose panel = task().stand();
        puppet.rightHand = null;
        puppet.sprintTo(97);
        puppet.release();
        puppet.pass(5);
        assertThat(task().stand()).isEqualTo(panel);
    }

    @Test
    void everySeedGetsTheSameRotationsInItsOwnOrder() {
        assertThat(DockingTask.rotations(5, 1))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(DockingTask.rotations(5, 2))
                .isNotEqualTo(DockingTask.rotations(5, 2));
    }
}
