package org.stridelab.runtime.tasks.parkour;

import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.behaviour.GamepadView;
import org.stridelab.runtime.behaviour.SeededRandom;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;

/** Docks with a gamepad, by steering one hand, a step at a time. */
final class GamepadPlayer {
    private enum Step {
        FETCH,
        TURN,
        CARRY,
        LEAVE
    }

    private static final double NEAR_M = 0.004;
    private static final double NEAR_RAD = 0.02;

    /** Whoever has not managed a step by then goes on as it is. */
    private static final double PATIENCE_S = 15;

    private final Traits traits;
    private final SeededRandom random;
    private final Device hand;
    private final Device other;
    private final double deadZone;
    private Step step = Step.FETCH;
    private double stepS;
    private Pose frame = Pose.at(0, 0, 0, 0);
    private Vector3dc handInFrame = new Vector3d();

    /** How far off the target they believe the target to be. */
    private Pose misjudged = Pose.at(0, 0, 0, 0);

    GamepadPlayer(Settings settings, Traits traits, SeededRandom random) {
        this.traits = traits;
        this.random = random;
        hand = traits.dominantHand();
        other = hand == Device.LEFT_HAND ? Device.RIGHT_HAND : Device.LEFT_HAND;
        deadZone = settings.number("gamepad.deadZone");
    }

    void act(GamepadView pad, DockingTask task, double dt, InputSample sample) {
        frame = pad.frame();
        handInFrame = pad.position(hand);
        if (task.phase() == DockingTask.Phase.RUNNING) {
            stepS += dt;
            dock(task, sample);
        } else {
            enter(Step.FETCH);
            // A button is not touched by a hand that is already there.
            steerTo(
                    task.phase() == DockingTask.Phase.READY
                            ? task.startButton()
                            : frame.transform(new Vector3d(0, 1, -0.3)),
                    sample);
        }
    }

    private void dock(DockingTask task, InputSample sample) {
        sample.setExtra(ExtraInput.gamepadTrigger(hand), step == Step.TURN || step == Step.CARRY ? 1 : 0);
        if (stepS < traits.reactionS()) {
            return;
        }
        Pose goal = task.target().times(misjudged);
        switch (step) {
            case FETCH -> fetch(task, sample);
            case TURN -> enterIf(turn(task.shape(), goal, sample), Step.CARRY);
            case CARRY -> enterIf(carry(task.shape(), goal, sample), Step.LEAVE);
            case LEAVE -> steerTo(task.doneButton(), sample);
        }
    }

    private void fetch(DockingTask task, InputSample sample) {
        double side = hand == Device.LEFT_HAND ? -1 : 1;
        Vector3d barEnd = task.shape().transform(new Vector3d(side * 0.17, TShape.HEIGHT_M / 2, 0.03));
        sample.setExtra(ExtraInput.gamepadTrigger(hand), steerTo(barEnd, sample) < 0.02 ? 1 : 0);
        if (task.isHeld()) {
            misjudged = new Pose(random.offset(traits.handNoiseM()), random.tilt(6 * traits.handNoiseM()));
            sample.setExtra(ExtraInput.gamepadTrigger(hand), 1);
            enter(Step.TURN);
        }
    }

    /** Whether it is turned well enough. */
    private boolean turn(Pose shape, Pose goal, InputSample sample) {
        Quaterniond error = goal.orientation().mul(shape.orientation().conjugate(new Quaterniond()), new Quaterniond());
        Vector3d axis = frame.orientation()
                .transformInverse(new Vector3d(error.x, error.y, error.z).mul(Math.copySign(2, error.w)));
        sample.setExtra(ExtraInput.gamepadTrigger(other), 1);
        push(-2 * axis.y, -2 * axis.x, sample);
        boolean level = Vector2d.length(axis.x, axis.y) < 5 * NEAR_RAD;
        sample.setExtra(
                axis.z > 0 ? ExtraInput.GAMEPAD_LEFT_BUMPER : ExtraInput.GAMEPAD_RIGHT_BUMPER,
                level && Math.abs(axis.z) > NEAR_RAD / 2 ? 1 : 0);
        return axis.length() < NEAR_RAD;
    }

    private boolean carry(Pose shape, Pose goal, InputSample sample) {
        Vector3d way = frame.orientation().transformInverse(goal.position().sub(shape.position(), new Vector3d()));
        push(3 * way.x, -3 * way.z, sample);
        sample.setExtra(
                way.y > 0 ? ExtraInput.GAMEPAD_UP : ExtraInput.GAMEPAD_DOWN, Math.abs(way.y) > NEAR_M / 2 ? 1 : 0);
        return way.length() < NEAR_M;
    }

    /** Returns how far the hand is from there, seen from above. */
    private double steerTo(Vector3dc inWorld, InputSample sample) {
        Vector3d way = frame.inverse().transform(inWorld).sub(handInFrame);
        push(4 * way.x, -4 * way.z, sample);
        return Vector2d.length(way.x, way.z);
    }

    /** Asks for a share of the full rate, with the stick's response learnt. */
    private void push(double right, double forward, InputSample sample) {
        double wanted = Vector2d.length(right, forward) / traits.handPace();
        double tilt = wanted == 0
                ? 0
                : (deadZone + (1 - deadZone) * Math.sqrt(Math.min(1, wanted))) / Vector2d.length(right, forward);
        sample.setExtra(ExtraInput.gamepadX(hand), right * tilt);
        sample.setExtra(ExtraInput.gamepadY(hand), forward * tilt);
    }

    private void enterIf(boolean done, Step next) {
        if (done || stepS > PATIENCE_S) {
            enter(next);
        }
    }

    private void enter(Step next) {
        step = next;
        stepS = 0;
    }
}
