package org.stridelab.runtime.simulated;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.trial.TrialView;

/** A simulated participant's head, hands and fingers through one trial. */
final class SimulatedBody {
    private static final double SENSOR_NOISE_M = 0.0001;
    private static final double SENSOR_NOISE_RAD = 0.0003;
    private static final double MOST_HEAD_TURN_RAD_PER_S = 3.5;
    private static final Vector3dc RIGHT = new Vector3d(1, 0, 0);

    private final Traits traits;
    private final Chance chance;
    private final TrialView view;
    private final Navigator navigator;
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

    SimulatedBody(Traits traits, long seed, TrialView view) {
        this.traits = traits;
        this.view = view;
        chance = new Chance(seed);
        navigator = new Navigator(traits, chance, view);
        Device.HANDS.forEach(hand -> carryOver.put(hand, new Vector3d()));
    }

    /** Moves on by {@code dt} seconds; the sample is valid until the next call. */
    InputSample advance(double dt) {
        nowS += dt;
        boolean running = nowS > 2 * traits.reactionS() && !navigator.wantsToStop();
        if (running) {
            navigator.travel(nowS);
        } else {
            navigator.stand(nowS);
        }
        turn(running ? Math.IEEEremainder(navigator.wantedYaw() - view.body().gazeYaw(), 2 * Math.PI) : 0, dt);
        swing += ((running ? navigator.effort() : 0) - swing) * dt / 0.3;
        swingPhase += 2 * Math.PI * traits.tempoHz() * dt;
        Pose torso = Pose.at(0, 0, 0, torsoYaw);
        dock(running, torso, dt);
        poseHead(torso);
        for (Device hand : Device.HANDS) {
            boolean docks = dockingHand != null && hand == traits.dominantHand();
            Pose pose = dockingHand != null && docks ? dockingHand.pose() : swinging(hand, torso);
            Vector3d left = Objects.requireNonNull(carryOver.get(hand)).mul(1 - dt / 0.2);
            measure(hand, pose.position().add(left, new Vector3d()), pose.orientation());
            sample.setAxis(hand.trigger(), running ? 1 : 0);
            sample.setAxis(hand.grip(), dockingHand != null && docks && dockingHand.isGripping() ? 1 : 0);
        }
        sample.setButton(Channel.BUTTON_A, navigator.presses(Channel.BUTTON_A, nowS));
        sample.setButton(Channel.BUTTON_B, navigator.presses(Channel.BUTTON_B, nowS));
        return sample;
    }

    /** The head turns like a damped spring, and the shoulders follow it. */
    private void turn(double errorRad, double dt) {
        double wantedRate = Math.max(-MOST_HEAD_TURN_RAD_PER_S, Math.min(MOST_HEAD_TURN_RAD_PER_S, errorRad / 0.13));
        headTurnRate += (wantedRate - headTurnRate) * dt / 0.05;
        headYaw += headTurnRate * dt;
        torsoYaw += (headYaw - torsoYaw) * dt / 0.1;
    }

    private void dock(boolean running, Pose torso, double dt) {
        Pose rest = swinging(traits.dominantHand(), torso);
        DockingView task = view.parkour().docking().orElse(null);
        Vector3d wantedLean = new Vector3d();
        if (running || task == null) {
            if (dockingHand != null) {
                // The hand glides back into the swing from wherever it was.
                carryOver.put(
                        traits.dominantHand(), dockingHand.pose().position().sub(rest.position(), new Vector3d()));
            }
            dockingHand = null;
        } else if (dockingHand != null) {
            dockingHand.step(nowS, task, rest);
            dockingHand.pose().position().sub(rest.position(), wantedLean).mul(0.15);
        } else if (task.phase() != DockingView.Phase.AHEAD && task.phase() != DockingView.Phase.ARRIVING) {
            dockingHand = new DockingHand(traits, chance, view.body(), rest);
        }
        lean.lerp(wantedLean, dt / 0.3);
        headPitch += ((dockingHand == null ? -0.1 : -0.6) - headPitch) * dt / 0.4;
    }

    private void poseHead(Pose torso) {
        double sway = 0.01 * swing * StrictMath.sin(swingPhase) + 0.004 * StrictMath.sin(1.3 * nowS);
        double bob = 0.012 * swing * StrictMath.cos(2 * swingPhase);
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
        return torso.times(new Pose(position, Rotations.about(RIGHT, 0.5 * forward)));
    }

    private void measure(Device device, Vector3d position, Quaterniondc orientation) {
        sample.setPose(
                device,
                position.add(chance.offset(SENSOR_NOISE_M)),
                chance.tilt(SENSOR_NOISE_RAD).mul(orientation));
    }
}
