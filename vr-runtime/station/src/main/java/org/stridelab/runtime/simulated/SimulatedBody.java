package org.stridelab.runtime.simulated;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.gamepad.GamepadView;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.TrialView;

/** A simulated participant's head, hands and fingers through one trial. */
final class SimulatedBody {
    private static final double SENSOR_NOISE_M = 0.0001;
    private static final double SENSOR_NOISE_RAD = 0.0003;
    private static final double MOST_HEAD_TURN_RAD_PER_S = 3.5;
    private static final Vector3dc RIGHT = new Vector3d(1, 0, 0);

    /** Turned further than this in the room, they use the stick to turn, if they can. */
    private static final double COMFORTABLE_RAD = 1;

    /** From the aim to the grip pose, as on the most common controllers. */
    private static final Quaterniondc AIM_TO_GRIP = Rotations.about(RIGHT, Math.PI / 3);

    private final Traits traits;
    private final SeededRandom random;
    private final TrialView view;
    private final Navigator navigator;
    private final TechniqueBehaviour behaviour;
    private final @Nullable Climber climber;
    private final @Nullable GamepadPlayer gamepad;
    private final boolean turnsByStick;
    private final InputSample sample = new InputSample();
    private final Vector3d lean = new Vector3d();
    private final Map<Device, Vector3d> carryOver = new EnumMap<>(Device.class);
    private @Nullable DockingHand dockingHand;
    private double nowS;
    private double headYaw;
    private double headTurnRate;
    private double torsoYaw;
    private double headPitch;
    private double swingPhase;
    private double swing;

    SimulatedBody(Traits traits, long seed, LiveTrial trial) {
        this.traits = traits;
        view = trial.view();
        random = new SeededRandom(seed);
        Settings settings = view.settings();
        GamepadView pad = trial.gamepad();
        gamepad = pad == null ? null : new GamepadPlayer(pad, settings, traits, random);
        climber = settings.flag("climb.enabled") && pad == null ? new Climber(view, trial.travel(), traits) : null;
        navigator =
                new Navigator(traits, random, view, trial.travel().technique().gesture(), climber != null);
        behaviour = TechniqueBehaviour.of(view, trial.travel(), navigator, traits, random);
        turnsByStick = !settings.choice("turn.mode").equals("none");
        Device.HANDS.forEach(hand -> carryOver.put(hand, new Vector3d()));
    }

    /** The grip pose's orientation for a hand that points this way. */
    static Quaterniond pointing(double yawRad, double pitchRad) {
        return Rotations.yaw(yawRad).mul(Rotations.about(RIGHT, pitchRad)).mul(AIM_TO_GRIP);
    }

    /** Moves on by {@code dt} seconds; the sample is valid until the next call. */
    InputSample advance(double dt) {
        nowS += dt;
        Climber climbing = climber != null && climber.watch() ? climber : null;
        boolean running = nowS > 2 * traits.reactionS() && climbing == null && !navigator.wantsToStop();
        if (running) {
            navigator.travel(nowS);
        } else {
            navigator.stand(nowS);
        }
        work(running, climbing, dt);
        turn(
                running && behaviour.steersByTurning()
                        ? Math.IEEEremainder(navigator.wantedYaw() - view.body().gazeYaw(), 2 * Math.PI)
                        : 0,
                dt);
        swing += ((running && behaviour.swingsArms() ? navigator.effort() : 0) - swing) * dt / 0.3;
        swingPhase += 2 * Math.PI * traits.tempoHz() * dt;
        Pose torso = Pose.at(0, 0, 0, torsoYaw);
        dock(running || climbing != null || gamepad != null, torso, dt);
        poseHead(torso);
        for (Device hand : Device.HANDS) {
            poseHand(hand, torso, climbing, dt);
        }
        sample.setButton(Channel.BUTTON_A, navigator.presses(Channel.BUTTON_A, nowS));
        sample.setButton(Channel.BUTTON_B, navigator.presses(Channel.BUTTON_B, nowS));
        if (gamepad != null) {
            useGamepad(gamepad, running, dt);
        }
        return sample;
    }

    private void work(boolean running, @Nullable Climber climbing, double dt) {
        for (Device hand : Device.HANDS) {
            sample.setAxis(hand.trigger(), 0);
            sample.setAxis(hand.grip(), 0);
            sample.setAxis(hand.stickX(), 0);
            sample.setAxis(hand.stickY(), 0);
        }
        behaviour.act(running, dt, sample);
        if (climbing != null) {
            climbing.act(dt, sample);
        }
        Device turning = behaviour.turningHand();
        boolean stickIsFree = sample.axis(turning.stickX()) == 0 && sample.axis(turning.stickY()) == 0;
        if (running && turnsByStick && stickIsFree && Math.abs(torsoYaw) > COMFORTABLE_RAD) {
            sample.setAxis(turning.stickX(), -Math.signum(torsoYaw));
        }
    }

    private void poseHand(Device hand, Pose torso, @Nullable Climber climbing, double dt) {
        DockingHand docking = hand == traits.dominantHand() ? dockingHand : null;
        Pose pose = docking != null ? docking.pose() : swinging(hand, torso);
        Vector3d left = Objects.requireNonNull(carryOver.get(hand)).mul(1 - dt / 0.2);
        if (climbing != null) {
            climbing.hand(hand, pose.position()).sub(pose.position(), left);
        }
        measure(hand, pose.position().add(left, new Vector3d()), pose.orientation());
        Vector3d aim = pose.orientation().transform(AIM_TO_GRIP.transformInverse(new Vector3d(0, 0, -1)));
        sample.setAim(hand, aim.x, aim.y, aim.z);
        if (docking != null && docking.isGripping()) {
            sample.setAxis(hand.grip(), 1);
        }
    }

    private void useGamepad(GamepadPlayer player, boolean running, double dt) {
        player.act(
                view.parkour().docking().filter(task -> !running && isUp(task)).orElse(null), dt, sample);
        sample.setExtra(ExtraInput.GAMEPAD_A, navigator.presses(Channel.BUTTON_A, nowS) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_B, navigator.presses(Channel.BUTTON_B, nowS) ? 1 : 0);
    }

    private static boolean isUp(DockingView task) {
        return task.phase() != DockingView.Phase.AHEAD && task.phase() != DockingView.Phase.ARRIVING;
    }

    /** The head turns like a damped spring, and the shoulders follow it. */
    private void turn(double errorRad, double dt) {
        double wantedRate = Math.max(-MOST_HEAD_TURN_RAD_PER_S, Math.min(MOST_HEAD_TURN_RAD_PER_S, errorRad / 0.13));
        headTurnRate += (wantedRate - headTurnRate) * dt / 0.05;
        headYaw += headTurnRate * dt;
        torsoYaw += (headYaw - torsoYaw) * dt / 0.1;
    }

    private void dock(boolean handsAreBusy, Pose torso, double dt) {
        Pose rest = swinging(traits.dominantHand(), torso);
        DockingView task = view.parkour().docking().orElse(null);
        Vector3d wantedLean = new Vector3d();
        if (handsAreBusy || task == null) {
            if (dockingHand != null) {
                // The hand glides back into the swing from wherever it was.
                carryOver.put(
                        traits.dominantHand(), dockingHand.pose().position().sub(rest.position(), new Vector3d()));
            }
            dockingHand = null;
        } else if (dockingHand != null) {
            dockingHand.step(nowS, task, rest);
            dockingHand.pose().position().sub(rest.position(), wantedLean).mul(0.15);
        } else if (isUp(task)) {
            dockingHand = new DockingHand(traits, random, view.body(), rest);
        }
        lean.lerp(wantedLean, dt / 0.3);
        headPitch += ((dockingHand == null ? behaviour.headPitchRad() : -0.6) - headPitch) * dt / 0.4;
    }

    private void poseHead(Pose torso) {
        double sway = 0.01 * swing * StrictMath.sin(swingPhase) + 0.004 * StrictMath.sin(1.3 * nowS);
        double bob = behaviour.bobM() * swing * StrictMath.cos(2 * swingPhase);
        Vector3d position = torso.transform(new Vector3d(sway, traits.eyeHeightM() + bob, 0))
                .add(lean);
        measure(Device.HEAD, position, Rotations.yaw(headYaw).mul(Rotations.about(RIGHT, headPitch)));
    }

    private Pose swinging(Device hand, Pose torso) {
        double side = hand == Device.LEFT_HAND ? -1 : 1;
        double forward = side * swing * StrictMath.sin(swingPhase);
        Vector3d position = new Vector3d(
                side * 0.22,
                0.64 * traits.eyeHeightM() + forward * traits.reachM() * 0.4,
                -0.2 - forward * traits.reachM() / 2);
        return torso.times(behaviour.hand(hand, new Pose(position, Rotations.about(RIGHT, 0.5 * forward))));
    }

    private void measure(Device device, Vector3d position, Quaterniondc orientation) {
        sample.setPose(
                device,
                position.add(random.offset(SENSOR_NOISE_M)),
                random.tilt(SENSOR_NOISE_RAD).mul(orientation));
    }
}
