package org.stridelab.runtime.techniques.teleport;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.SeededRandom;
import org.stridelab.runtime.behaviour.TechniqueBehaviour;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Landing;

/** Picks a place ahead, aims at it, and lets go once the marker shows. If none does, they try another place. */
final class Pointing implements TechniqueBehaviour {
    private static final double MIN_HOP_M = 1.5;

    private final Teleport teleport;
    private final Teleport.Options options;
    private final Person person;
    private final Traits traits;
    private final SeededRandom random;
    private final double rangeM;
    private final Channel button;
    private Vector3dc target = new Vector3d();
    private boolean aiming;
    private boolean lobbing;
    private int failures;
    private double waitS;
    private double pitchRad;
    private double yawRad;

    Pointing(Teleport teleport, Teleport.Options options, Person person) {
        this.teleport = teleport;
        this.options = options;
        this.person = person;
        traits = person.traits();
        random = person.random();
        rangeM = 0.9 * (options.isStraight() ? options.rangeM() : Math.max(1.2, options.rangeM()));
        button = options.button() == Teleport.Button.STICK
                ? traits.dominantHand().stickY()
                : traits.dominantHand().trigger();
    }

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        waitS -= dt;
        if (teleport.pending() != null) {
            person.task().bide();
            waitS = traits.reactionS() / 2;
        } else if (!running) {
            aiming = false;
        } else if (waitS <= 0) {
            Landing shown = teleport.aimedAt();
            boolean found = aiming && shown != null && person.task().leadsOn(shown);
            failures = found ? 0 : failures + (aiming ? 1 : 0);
            // With no pointer showing, the button must be let go before it counts again.
            aiming = !found && (!aiming || teleport.pointer().count() > 0);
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
                ? new Pose(resting.position(), TechniqueBehaviour.pointing(yawRad, pitchRad))
                : resting;
    }

    /** A stick that goes from aiming straight to turning is never let go, and so never teleports. */
    @Override
    public Device turningHand() {
        return button == Channel.RIGHT_STICK_Y ? Device.LEFT_HAND : Device.RIGHT_HAND;
    }

    @Override
    public boolean travelsAside() {
        return true;
    }

    @Override
    public boolean isAiming() {
        return aiming;
    }

    @Override
    public double sickening() {
        return 0.25;
    }

    private void choose() {
        double hopM = failures == 0
                ? Math.min(rangeM, random.between(8, 13))
                : random.between(Math.min(rangeM, MIN_HOP_M), Math.min(rangeM, 20));
        Vector3dc wanted = person.task()
                .nextHop(
                        hopM,
                        options.targets() == Teleport.Targets.ANCHORS
                                ? person.surroundings().anchors()
                                : List.of(),
                        failures == 0);
        aiming = wanted != null;
        target = new Vector3d(wanted == null ? target : wanted)
                .add(random.spread(4 * traits.steeringNoiseRad()), 0, random.spread(4 * traits.steeringNoiseRad()));
        lobbing = failures > 0 && random.happens(0.3);
    }

    /** The angles are relative to the torso, which faces where the head does. */
    private void turnHand(double dt) {
        double side = traits.dominantHand() == Device.LEFT_HAND ? -1 : 1;
        Quaterniondc rig = person.body().rig().orientation();
        Vector3d gaze =
                rig.transformInverse(Rotations.yaw(person.body().gazeYaw()).transform(new Vector3d(0, 0, -1)));
        Quaterniond torso = rig.mul(Rotations.yaw(Rotations.yawOf(gaze.x, gaze.z)), new Quaterniond());
        Vector3d hand = torso.transform(new Vector3d(side * 0.22, 0.64 * traits.eyeHeightM(), -0.2))
                .add(person.body().groundPoint());
        Vector3d way = target.sub(hand, new Vector3d());
        double levelM = Vector2d.length(way.x, way.z);
        if (!options.isStraight()) {
            double speedSquared = options.arcSpeedMps() * options.arcSpeedMps();
            double root = Math.sqrt(Math.max(
                    0,
                    speedSquared * speedSquared
                            - Teleport.GRAVITY_MPS2
                                    * (Teleport.GRAVITY_MPS2 * levelM * levelM + 2 * way.y * speedSquared)));
            way.y = (speedSquared + (lobbing ? root : -root)) / Teleport.GRAVITY_MPS2;
        }
        torso.transformInverse(way);
        double share = Math.min(1, dt / 0.06);
        yawRad += ((aiming ? Rotations.yawOf(way.x, way.z) : 0) - yawRad) * share;
        pitchRad += ((aiming ? StrictMath.atan2(way.y, Vector2d.length(way.x, way.z)) : 0) - pitchRad) * share;
    }
}
