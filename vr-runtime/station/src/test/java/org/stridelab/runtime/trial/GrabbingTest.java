package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.task.Graspable;

/** Grab move, its two-handed form, and climbing. */
class GrabbingTest {
    private static final Device LEFT = Device.LEFT_HAND;
    private static final Device RIGHT = Device.RIGHT_HAND;
    private static final String WALL = ", 'walls': [{'alongM': 20, 'heightM': 2.5, 'depthM': 3}]";

    private final Vector3d left = new Vector3d(-0.2, 1.2, -0.6);
    private final Vector3d right = new Vector3d(0.2, 1.2, -0.6);
    private Puppet puppet;

    private void start(String more, String... settings) {
        puppet = new Puppet(Puppet.straight(more), settings);
        puppet.heldAt.putAll(Map.of(LEFT, left, RIGHT, right));
        puppet.tick();
    }

    private void grip(Device hand, double amount) {
        puppet.sample.setAxis(hand.grip(), amount);
        puppet.tick();
    }

    private void over100Ticks(Runnable step) {
        for (int tick = 0; tick < 100; tick++) {
            step.run();
            puppet.tick();
        }
    }

    private Vector3d inWorld(Vector3dc tracked) {
        return puppet.body()
                .rig()
                .transform(new Vector3d(tracked).mul(puppet.body().scale()));
    }

    private void walkTo(double alongM) {
        puppet.until(() -> {
            puppet.head.z -= 0.02;
            return puppet.alongM() >= alongM;
        });
        puppet.head.z = 0;
        puppet.trial.recentre();
        puppet.tick();
    }

    @Test
    void theWorldFollowsTheNewestGripOnTheLevel() {
        start("", "technique=grab-move", "grab-move.moveFactor=2");
        left.z += 0.3;
        grip(LEFT, 1);
        assertThat(puppet.alongM()).as("the first tick is still").isEqualTo(5);
        grip(RIGHT, 1);
        over100Ticks(() -> {
            left.x += 0.003;
            right.add(0, -0.004, 0.005);
        });
        assertThat(puppet.feet().distance(0, 0, -6)).isLessThan(1e-3);
    }

    @Test
    void aPauseOrLostTrackingIsNoPull() {
        start("", "technique=grab-move");
        grip(RIGHT, 1);
        puppet.trial.pause("test");
        puppet.tick();
        right.z += 0.5;
        puppet.trial.resume("test");
        puppet.pass(0.1);
        puppet.handsTracked = false;
        puppet.tick();
        right.z += 0.5;
        puppet.handsTracked = true;
        puppet.pass(0.1);
        assertThat(puppet.alongM()).isEqualTo(5);
    }

    @Test
    void aHandThatHoldsSomethingDoesNotPull() {
        puppet = new Puppet(CourseFile.builtIn("practice"), "technique=grab-move");
        puppet.tick();
        Graspable ball = puppet.phases().workplace().things().get(0);
        right.set(puppet.body().rig().inverse().transform(ball.pose().position()));
        puppet.heldAt.put(RIGHT, right);
        grip(RIGHT, 1);
        over100Ticks(() -> right.z += 0.005);
        assertThat(ball.pose().position().distance(inWorld(right))).isLessThan(1e-3);
        grip(RIGHT, 0.8);
        over100Ticks(() -> right.z += 0.005);
        assertThat(puppet.alongM()).isEqualTo(3);
    }

    @Test
    void bothHandsMoveByTheirMiddleAndTurnAndScaleUnderTheHead() {
        start("", "technique=two-handed-grab", "two-handed-grab.scale=true", "two-handed-grab.maxScale=3");
        grip(LEFT, 1);
        grip(RIGHT, 1);
        over100Ticks(() -> {
            left.z += 0.002;
            right.z -= 0.002;
        });
        assertThat(Math.toDegrees(puppet.body().gazeYaw())).isCloseTo(-45, within(0.05));
        assertThat(puppet.body().scale()).isCloseTo(Math.sqrt(0.5), within(1e-3));
        over100Ticks(() -> {
            left.add(0.0015, 0, -0.002);
            right.add(-0.0015, 0, 0.002);
        });
        assertThat(puppet.body().scale()).isEqualTo(3);
        assertThat(puppet.feet().distance(0, 0, -5)).isLessThan(0.01);
        over100Ticks(() -> {
            left.z += 0.004;
            right.z += 0.004;
        });
        assertThat(puppet.alongM()).isCloseTo(5 + 3 * 0.4, within(0.01));
    }

    @Test
    void aGiantDocksAtTheirOwnSize() {
        start(", 'dockingZones': [{'alongM': 15}]", "technique=two-handed-grab", "two-handed-grab.scale=true");
        grip(LEFT, 1);
        grip(RIGHT, 1);
        over100Ticks(() -> left.x += 0.002);
        Device.HANDS.forEach(hand -> grip(hand, 0));
        walkTo(14);
        assertThat(puppet.body().scale()).isCloseTo(2, within(0.01));
        walkTo(15.5);
        assertThat(puppet.body().scale()).isEqualTo(1);
    }

    @Test
    void theNewestHoldStaysFixedAndLettingGoAddsNoMomentum() {
        start(WALL, "climb.enabled=true", "technique=grab-move");
        walkTo(19.45);
        left.y = 1.8;
        grip(LEFT, 1);
        Vector3d held = inWorld(left);
        over100Ticks(() -> left.add(0.002, -0.005, 0));
        assertThat(inWorld(left).distance(held)).isLessThan(1e-3);
        assertThat(puppet.feet().y).isCloseTo(0.5, within(1e-3));

        grip(RIGHT, 1);
        over100Ticks(() -> {
            left.y += 0.004;
            right.y -= 0.002;
        });
        grip(RIGHT, 0);
        puppet.pass(1);
        assertThat(puppet.feet().y).as("the older hold takes over where it is").isCloseTo(0.7, within(1e-3));

        left.y -= 0.05;
        puppet.tick();
        grip(LEFT, 0);
        assertThat(puppet.feet().y).isLessThan(0.75);
        puppet.pass(1);
        assertThat(puppet.feet().y).isCloseTo(0, within(1e-3));
        assertThat(puppet.events(EventTypes.CLIMB)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"climb.enabled=false, 0", "climb.enabled=true, 2.5"})
    void whoeverLetsGoWithTheirEyesOverTheTopComesToStandOnIt(String setting, double heightM) {
        start(WALL, setting, "climb.axes=vertical");
        walkTo(19.45);
        right.y = 2.3;
        grip(RIGHT, 1);
        over100Ticks(() -> right.add(0.003, -0.011, 0));
        grip(RIGHT, 0);
        puppet.pass(2);
        assertThat(puppet.feet().y).isCloseTo(heightM, within(1e-3));
        assertThat(puppet.feet().x).isCloseTo(0, within(1e-6));
    }

    @Test
    void nobodyTravelsOrWalksOffWhileTheyHangOnAWall() {
        start(WALL, "climb.enabled=true", "climb.axes=vertical", "technique=continuous", "continuous.speedMps=8");
        walkTo(19.45);
        grip(RIGHT, 1);
        over100Ticks(() -> right.y -= 0.005);
        puppet.push(LEFT, 0, -1);
        puppet.pass(1);
        assertThat(puppet.feet().distance(0, 0.5, -19.46)).isLessThan(0.02);
        puppet.push(LEFT, 0, 0);
        over100Ticks(() -> {
            puppet.head.z += 0.02;
            right.z += 0.02;
        });
        puppet.pass(1);
        assertThat(puppet.body().isGrounded()).isTrue();
    }

    @Test
    void aGripThatClosesSlowlyOnTheWayToAThingDoesNotPull() {
        puppet = new Puppet(CourseFile.builtIn("practice"), "technique=grab-move", "grab-move.moveFactor=10");
        puppet.tick();
        Graspable ball = puppet.phases().workplace().things().get(0);
        right.set(puppet.body().rig().inverse().transform(ball.pose().position())).z += 0.2;
        puppet.heldAt.put(RIGHT, right);
        grip(RIGHT, 0.7);
        over100Ticks(() -> right.z -= 0.002);
        grip(RIGHT, 1);
        assertThat(ball.holder()).isEqualTo(RIGHT);
    }

    @Test
    void aPullSlipsAtTheSpeedLimit() {
        start("", "technique=grab-move", "grab-move.moveFactor=20", "grab-move.maxSpeedMps=3");
        grip(RIGHT, 1);
        over100Ticks(() -> right.z += 0.005);
        assertThat(puppet.body().speedMps()).isCloseTo(3, within(1e-9));
    }
}
