package org.stridelab.runtime.simulated;

import java.util.Comparator;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.locomotion.TeleportView;
import org.stridelab.runtime.trial.TrialView;

/** Picks a place ahead, aims at it, and lets go once the marker shows. If none does, they try another place. */
final class Pointing implements TechniqueBehaviour {
    private static final double GRAVITY_MPS2 = 9.8;
    private static final double LEAST_HOP_M = 1.5;

    private final TrialView view;
    private final TeleportView teleport;
    private final Navigator navigator;
    private final Traits traits;
    private final SeededRandom random;
    private final Course course;
    private final boolean straight;
    private final double arcSpeedMps;
    private final double rangeM;
    private final Channel button;
    private Vector3dc target = new Vector3d();
    private boolean aiming;
    private boolean lobbing;
    private int failures;
    private double waitS;
    private double pitchRad;
    private double yawRad;

    Pointing(TrialView view, TeleportView teleport, Navigator navigator, Traits traits, SeededRandom random) {
        this.view = view;
        this.teleport = teleport;
        this.navigator = navigator;
        this.traits = traits;
        this.random = random;
        Settings settings = view.settings();
        course = view.parkour().course();
        straight = settings.choice("teleport.pointer").equals("straight");
        arcSpeedMps = settings.number("teleport.arcSpeedMps");
        rangeM = 0.9
                * (straight
                        ? settings.number("teleport.rayLengthM")
                        : Math.max(1.2, arcSpeedMps * arcSpeedMps / GRAVITY_MPS2));
        button = settings.choice("teleport.button").equals("stick")
                ? traits.dominantHand().stickY()
                : traits.dominantHand().trigger();
    }

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        waitS -= dt;
        if (teleport.pending() != null) {
            navigator.bide();
            waitS = traits.reactionS() / 2;
        } else if (!running) {
            aiming = false;
        } else if (waitS <= 0) {
            Surroundings.Landing shown = teleport.aimedAt();
            boolean found = aiming
                    && shown != null
                    && shown.alongM() > view.parkour().place().alongM() + 0.2;
            failures = found ? 0 : failures + (aiming ? 1 : 0);
            // With no pointer showing, the button must be let go before it counts again.
            aiming = !found && (!aiming || teleport.pointCount() > 0);
            waitS = found ? traits.reactionS() : 2 * traits.reactionS() * traits.handPace();
            if (aiming) {
                choose();
            }
        }
        turnHand(dt);
        sample.setAxis(button, aiming ? 1 : 0);
    }

    @Override
    public Pose hand(Device hand, Pose resting) {
        return hand == traits.dominantHand()
                ? new Pose(resting.position(), SimulatedBody.pointing(yawRad, pitchRad))
                : resting;
    }

    /** A stick that goes from aiming straight to turning is never let go, and so never teleports. */
    @Override
    public Device turningHand() {
        return button == Channel.RIGHT_STICK_Y ? Device.LEFT_HAND : Device.RIGHT_HAND;
    }

    private void choose() {
        double hereM = view.parkour().place().alongM();
        double hopM = failures == 0
                ? Math.min(rangeM, random.between(8, 13))
                : random.between(Math.min(rangeM, LEAST_HOP_M), Math.min(rangeM, 20));
        double toM = Math.min(hereM + hopM, navigator.nextStopM());
        Course.Coin coin = failures == 0 ? navigator.coinToLandOn(hereM + LEAST_HOP_M, toM) : null;
        RoadPoint point = coin == null
                ? course.road().pointAt(toM)
                : course.road().pointAt(coin.alongM()).toRight(coin.rightM());
        Vector3d wanted = new Vector3d(point.x(), point.y(), point.z());
        if (view.settings().choice("teleport.targets").equals("anchors")) {
            teleport.anchors().stream()
                    .filter(anchor -> anchor.alongM() > hereM + 0.3)
                    .min(Comparator.comparingDouble(anchor -> Math.abs(anchor.alongM() - toM)))
                    .ifPresent(anchor -> wanted.set(anchor.point()));
        }
        target = wanted.add(
                random.spread(4 * traits.steeringNoiseRad()), 0, random.spread(4 * traits.steeringNoiseRad()));
        lobbing = failures > 0 && random.happens(0.3);
    }

    /** The angles are relative to the torso, which faces where the head does. */
    private void turnHand(double dt) {
        double side = traits.dominantHand() == Device.LEFT_HAND ? -1 : 1;
        Quaterniondc rig = view.body().rig().orientation();
        Vector3d gaze =
                rig.transformInverse(Rotations.yaw(view.body().gazeYaw()).transform(new Vector3d(0, 0, -1)));
        Quaterniond torso = rig.mul(Rotations.yaw(Rotations.yawOf(gaze.x, gaze.z)), new Quaterniond());
        Vector3d hand = torso.transform(new Vector3d(side * 0.22, 0.64 * traits.eyeHeightM(), -0.2))
                .add(view.body().groundPoint());
        Vector3d way = target.sub(hand, new Vector3d());
        double levelM = Vector2d.length(way.x, way.z);
        if (!straight) {
            double speedSquared = arcSpeedMps * arcSpeedMps;
            double root = Math.sqrt(Math.max(
                    0,
                    speedSquared * speedSquared
                            - GRAVITY_MPS2 * (GRAVITY_MPS2 * levelM * levelM + 2 * way.y * speedSquared)));
            way.y = (speedSquared + (lobbing ? root : -root)) / GRAVITY_MPS2;
        }
        torso.transformInverse(way);
        double share = Math.min(1, dt / 0.06);
        yawRad += ((aiming ? Rotations.yawOf(way.x, way.z) : 0) - yawRad) * share;
        pitchRad += ((aiming ? StrictMath.atan2(way.y, Vector2d.length(way.x, way.z)) : 0) - pitchRad) * share;
    }
}
