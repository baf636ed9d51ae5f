package org.stridelab.runtime.locomotion;

import java.util.List;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** Hold a trigger, swing the arms, and go where the head points: a gate, then power and gait, then velocity. */
final class ArmSwing implements LocomotionProvider {
    private static final double STANDSTILL_MPS = 0.01;

    private final List<SwingSignal> hands;
    private final double triggerThreshold;
    private final boolean rearmOnEngage;
    private final double powerEasing;
    private final double decayEasing;
    private final double powerDead;
    private final double powerAtRun;
    private final double topSpeedMps;
    private final double accelMps2;
    private final double decelMps2;
    private final boolean limitsCurves;
    private final double curveAccelMps2;
    private final Vector3d velocity = new Vector3d();
    private final Vector3d change = new Vector3d();
    private boolean wasEngaged;
    private double power;
    private double reportedPower;
    private double gait;

    ArmSwing(Settings settings) {
        hands = Device.HANDS.stream()
                .map(hand -> new SwingSignal(hand, settings))
                .toList();
        triggerThreshold = settings.number("arm-swing.triggerHoldThreshold");
        rearmOnEngage = settings.flag("arm-swing.rearmOnEngage");
        powerEasing = easing(settings.number("arm-swing.powerTau"));
        decayEasing = easing(settings.number("arm-swing.decayTau"));
        powerDead = settings.number("arm-swing.powerDead");
        powerAtRun = settings.number("arm-swing.powerAtRun");
        topSpeedMps = settings.number("arm-swing.maxSpeedMps") * settings.number("arm-swing.translationGain");
        accelMps2 = settings.number("arm-swing.accelMps2");
        decelMps2 = settings.number("arm-swing.decelMps2");
        limitsCurves = settings.flag("arm-swing.curveLimiter");
        curveAccelMps2 = settings.number("arm-swing.curveAccelMps2");
    }

    /** The share of the way to its target that a value with this time constant goes in one tick. */
    static double easing(double tauS) {
        return 1 - StrictMath.exp(-Ticks.SECONDS_EACH / tauS);
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        boolean engaged =
                Math.max(input.axis(Channel.LEFT_TRIGGER), input.axis(Channel.RIGHT_TRIGGER)) > triggerThreshold;
        if (engaged && !wasEngaged && rearmOnEngage) {
            rearm();
        }
        wasEngaged = engaged;
        updatePower(input, body, engaged);
        if (engaged && power > powerDead) {
            gait += (Math.min(1, (power - powerDead) / (powerAtRun - powerDead)) - gait) * powerEasing;
        } else {
            gait -= gait * decayEasing;
            power -= power * decayEasing;
        }
        steerToward(engaged ? gait * allowedMps(body) : 0, body);
        if (velocity.lengthSquared() > 0) {
            mediator.tryStart(this);
            mediator.tryQueue(
                    this,
                    new BodyTransformation.OriginMovement(
                            velocity.x * Ticks.SECONDS_EACH, 0, velocity.z * Ticks.SECONDS_EACH));
        } else {
            mediator.tryEnd(this);
        }
    }

    @Override
    public void rearm() {
        hands.forEach(SwingSignal::rearm);
    }

    @Override
    public void halt() {
        velocity.zero();
        gait = 0;
        power = 0;
        reportedPower = 0;
        rearm();
    }

    @Override
    public double channel(int index) {
        return index == 0 ? reportedPower : gait;
    }

    /** The limiter brakes no harder than it lets the bend pull, and than the body can while it also steers. */
    private double allowedMps(MovableBody body) {
        return limitsCurves
                ? Math.min(
                        topSpeedMps,
                        body.surroundings().bendSpeedMps(curveAccelMps2, Math.min(curveAccelMps2, accelMps2 / 2)))
                : topSpeedMps;
    }

    private void updatePower(InputFrame input, MovableBody body, boolean engaged) {
        double handSpeedsMps = 0;
        for (int i = 0; i < hands.size(); i++) {
            hands.get(i).watchTracking(input);
            handSpeedsMps += engaged ? hands.get(i).measureMps(input, body.gaze()) : 0;
        }
        if (engaged) {
            power += (handSpeedsMps - power) * powerEasing;
        }
        reportedPower = engaged ? power : 0;
    }

    private void steerToward(double targetMps, MovableBody body) {
        double mostMps = (targetMps <= STANDSTILL_MPS ? decelMps2 : accelMps2) * Ticks.SECONDS_EACH;
        double neededMps = body.worldGaze(change).mul(targetMps).sub(velocity).length();
        velocity.fma(neededMps <= mostMps ? 1 : mostMps / neededMps, change);
    }
}
