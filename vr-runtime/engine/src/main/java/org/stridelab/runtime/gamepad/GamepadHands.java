package org.stridelab.runtime.gamepad;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.behaviour.GamepadView;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Workplace;

/** Turns a gamepad into what two tracked controllers would give, so that no technique or task knows the difference. */
public final class GamepadHands implements GamepadView {
    private static final double PULLED = 0.5;
    private static final double AT_STAND_M = 1;
    private static final double SETTLING_SHARE = 0.12;
    private static final Vector3dc RIGHT = new Vector3d(1, 0, 0);
    private static final Vector3dc FORWARD = new Vector3d(0, 0, -1);
    private static final Quaterniondc UNTURNED = new Quaterniond();

    /** The grip pose of a hand that reaches forward. */
    private static final Quaterniondc REACHING = Rotations.about(RIGHT, 1.4);

    public record Options(
            double handSpeedMps,
            double heightSpeedMps,
            double turnDegPerS,
            double restHeightM,
            double closeRangeM,
            double deadZone,
            boolean aimAtTarget) {}

    private final ReachBox box;
    private final List<SteeredHand> hands;
    private final List<Quaterniond> wrists = List.of(new Quaterniond(), new Quaterniond());
    private final Options options;
    private final double turnStepRad;

    private final Vector2d stick = new Vector2d();
    private final Vector3d point = new Vector3d();
    private final Quaterniond turn = new Quaterniond();
    private final MutablePose rig = new MutablePose();
    private final MutablePose fromWorld = new MutablePose();
    private final MutablePose pose = new MutablePose();
    private final InputFrame.Editor frame = new InputFrame.Editor();

    /** The box in tracking space, where it lags behind a turning head but not behind travel. */
    private final MutablePose tracked = new MutablePose();

    private boolean placed;
    private boolean steersHands;
    private boolean switchWasDown = true;
    private @Nullable InputFrame last;

    public GamepadHands(Settings settings) {
        options = settings.as("gamepad", Options.class);
        box = new ReachBox(options.restHeightM());
        hands = Device.HANDS.stream()
                .map(hand -> new SteeredHand(hand, box, options))
                .toList();

        turnStepRad = Math.toRadians(options.turnDegPerS()) * Ticks.SECONDS_EACH;
    }

    public static boolean isChosen(Settings settings) {
        return "gamepad".equals(settings.values().get("hands.input"));
    }

    /** The input with every controller channel replaced. It reads only the head and the gamepad. The frame holds only until the next step. */
    public InputFrame lendStep(InputFrame pad, BodyView body, @Nullable Workplace workplace) {
        boolean switchDown = isDown(pad, ExtraInput.GAMEPAD_X);
        steersHands ^= switchDown && !switchWasDown;
        switchWasDown = switchDown;
        placeBox(body, workplace);
        frame.startWithoutControllers(pad);
        frame.setButton(Channel.BUTTON_A, isDown(pad, ExtraInput.GAMEPAD_A));
        frame.setButton(Channel.BUTTON_B, isDown(pad, ExtraInput.GAMEPAD_B));
        for (int side = 0; side < hands.size(); side++) {
            Device hand = Device.HANDS.get(side);
            if (steersHands) {
                frame.setAxis(hand.grip(), steer(side, pad, workplace) ? 1 : 0);
            } else {
                travel(side, pad);
            }
            Graspable held = workplace == null ? null : workplace.heldBy(hand);
            if (held == null) {
                hands.get(side).dropLift();
                wrists.get(side).nlerp(UNTURNED, SETTLING_SHARE);
            }
            hands.get(side)
                    .findHeight(workplace == null ? List.of() : workplace.things(), goalOf(side, held, workplace));
            pose.set(position(hand), wrists.get(side).mul(REACHING, turn)).carryBy(tracked);
            frame.setPose(hand, pose.position(), pose.orientation());
        }
        last = frame.lend();
        return last;
    }

    /** Input was interrupted, and the tracking space may have moved. */
    public void rearm() {
        placed = false;
        switchWasDown = true;
    }

    @Override
    public boolean steersHands() {
        return steersHands;
    }

    @Override
    public Pose frame() {
        return box.pose().toPose();
    }

    public ReachBox box() {
        return box;
    }

    @Override
    public Vector3dc position(Device hand) {
        return hands.get(Device.HANDS.indexOf(hand)).position();
    }

    /** The last tick's input, with the hands as poses in tracking space; null before the first. It holds until the next. */
    public @Nullable InputFrame borrowInput() {
        return last;
    }

    /** At a task the box stands where the task does, so that looking about does not move the hands. */
    private void placeBox(BodyView body, @Nullable Workplace workplace) {
        Vector3dc feet = body.groundPoint();
        MutablePose wanted =
                steersHands && workplace != null && workplace.stand().position().distance(feet) <= AT_STAND_M
                        ? pose.set(workplace.stand())
                        : pose.set(feet, Rotations.yaw(body.gazeYaw(), turn));
        wanted.carryBy(fromWorld.set(body.rig(rig)).invert());
        if (placed) {
            tracked.moveToward(wanted, SETTLING_SHARE);
        } else {
            tracked.set(wanted);
        }
        placed = true;
        box.pose().set(tracked).carryBy(rig);
    }

    private void travel(int side, InputFrame pad) {
        Device hand = Device.HANDS.get(side);
        boolean pushed = tilt(pad, hand) > options.deadZone();
        frame.setAxis(hand.stickX(), pushed ? stick.x : 0);
        frame.setAxis(hand.stickY(), pushed ? stick.y : 0);
        frame.setAxis(hand.trigger(), pad.extra(ExtraInput.gamepadTrigger(hand)));
        hands.get(side).returnToRest();
    }

    /** Whether the hand grips. While one hand holds something, the other trigger is the modifier. */
    private boolean steer(int side, InputFrame pad, @Nullable Workplace workplace) {
        Device hand = Device.HANDS.get(side);
        Device other = Device.HANDS.get(1 - side);
        Graspable held = workplace == null ? null : workplace.heldBy(hand);
        boolean turnable = held != null && held.rail() == null;
        readStick(pad, hand);
        if (turnable && isDown(pad, ExtraInput.gamepadTrigger(other))) {
            wrists.get(side)
                    .premul(Rotations.yaw(-stick.x * turnStepRad, turn))
                    .premul(Rotations.about(RIGHT, -stick.y * turnStepRad, turn));
        } else {
            hands.get(side).push(stick.x, stick.y);
        }
        if (turnable) {
            int roll = direction(pad, ExtraInput.GAMEPAD_RIGHT_BUMPER, ExtraInput.GAMEPAD_LEFT_BUMPER);
            wrists.get(side)
                    .premul(Rotations.about(FORWARD, roll * turnStepRad / 2, turn))
                    .normalize();
            hands.get(side).lift(direction(pad, ExtraInput.GAMEPAD_UP, ExtraInput.GAMEPAD_DOWN));
        }
        return isDown(pad, ExtraInput.gamepadTrigger(hand)) && (workplace == null || workplace.heldBy(other) == null);
    }

    /** The response is squared, which leaves most of the stick's travel for fine work. */
    private void readStick(InputFrame pad, Device hand) {
        double length = tilt(pad, hand);
        double share = Math.min(1, (length - options.deadZone()) / (1 - options.deadZone()));
        stick.mul(share <= 0 ? 0 : share * share / length);
    }

    /** Sets {@link #stick} as the gamepad has it, and gives its length. */
    private double tilt(InputFrame pad, Device hand) {
        return stick.set(pad.extra(ExtraInput.gamepadX(hand)), pad.extra(ExtraInput.gamepadY(hand)))
                .length();
    }

    /** Where the hand would be with the held thing on its target. */
    private @Nullable Vector3dc goalOf(int side, @Nullable Graspable held, @Nullable Workplace workplace) {
        Vector3dc goal = options.aimAtTarget() && workplace != null ? workplace.goal() : null;
        return goal == null || held == null
                ? null
                : box.pose()
                        .transform(point.set(hands.get(side).position()))
                        .sub(held.pose().position())
                        .add(goal);
    }

    private static int direction(InputFrame pad, ExtraInput more, ExtraInput less) {
        return (isDown(pad, more) ? 1 : 0) - (isDown(pad, less) ? 1 : 0);
    }

    private static boolean isDown(InputFrame pad, ExtraInput input) {
        return pad.extra(input) > PULLED;
    }
}
