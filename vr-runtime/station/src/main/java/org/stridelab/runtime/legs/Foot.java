package org.stridelab.runtime.legs;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** One leg's movement: its foot is planted, swings to a landing point, or hangs for want of ground. Places are in the world. */
public final class Foot {
    enum State {
        PLANTED,
        SWINGING,
        HANGING
    }

    /** How far from under its hip a foot may be, as shares of what a whole stride needs. */
    private static final double SWINGING_RANGE = 1.08;

    private static final double PLANTED_RANGE = 1.2;

    /** A twisted foot needs a step as much as one that is displaced by the arc at this share of the leg's length. */
    static final double TWIST_RADIUS = 0.25;

    /** A foot's top speed against its body, beyond the body's own, in strides for each swing. */
    private static final double FASTEST_STRIDES = 2.5;

    private static final double HANGING_LAG_S = 0.08;
    private static final double TOES_DOWN_RAD = 0.35;

    private final Leg leg;
    private final Rig rig;
    private final Motion motion;
    private final Gait gait;
    private final Posture posture;
    private final Footholds footholds;
    private final TwoLinks links;
    private final double rangeM;

    /** The sole, without the swing's rise. */
    private final Vector3d track = new Vector3d();

    private final Vector3d landing = new Vector3d();
    private final Vector3d wantedAnkle = new Vector3d();
    private final Vector3d spot = new Vector3d();
    private State state = State.HANGING;
    private double yaw;
    private double landingYaw;
    private double pitch;
    private double progress;
    private double swungS;
    private double leftS;
    private double riseM;
    private double easing;
    private boolean onTheSpot;

    Foot(Leg leg, Gait gait, Footholds footholds) {
        this.leg = leg;
        rig = footholds.rig();
        motion = footholds.motion();
        this.gait = gait;
        posture = footholds.posture();
        this.footholds = footholds;
        links = new TwoLinks(leg);
        rangeM = Math.min(leg.rangeM(rig.sinkM()), leg.splayM() + 0.6 * rig.strideM());
    }

    int group() {
        return leg.group();
    }

    State state() {
        return state;
    }

    /** Puts the foot in its resting place without a step. */
    void stand(boolean grounded) {
        motion.predict(leg.rest(), 0, track);
        state = grounded && footholds.cast(track, 0) ? State.PLANTED : State.HANGING;
        yaw = motion.yaw();
        pitch = slopeRad();
    }

    /** How far the foot is from where it belongs in this time, in the rig's metres. */
    double needM(double inS) {
        footholds.cast(motion.predict(leg.rest(), inS, spot), inS);
        return Math.hypot(spot.x - track.x, spot.z - track.z) / motion.size()
                + TWIST_RADIUS * leg.lengthM() * Math.abs(Curves.turn(yaw, motion.yawIn(inS)));
    }

    /** Begins a swing of about this length. A hanging foot waits until there is ground to aim at. */
    void lift(double durationS) {
        leftS = Math.max(Gait.MIN_SWING_S, durationS);
        if (!aim() && state == State.HANGING) {
            return;
        }
        double travelM = Math.max(1e-6, track.distance(landing) / motion.size());
        double heightM = rig.stepHeightM() * (0.4 + 0.6 * Math.min(1, travelM / rig.strideM()));
        riseM = state == State.HANGING ? 0 : Math.min(heightM * (1 + 2.2 * gait.running()), highestRiseM());
        // A foot that left slowly from under a fast body would be left further behind than its leg is long.
        easing = Math.min(1, 2.4 * rig.strideM() / travelM);
        onTheSpot = travelM < 0.1 * rig.strideM();
        progress = 0;
        swungS = 0;
        state = State.SWINGING;
    }

    /** {@code dueS} is the time until the rhythm wants the foot down, which a change of speed can move abruptly. */
    void swing(double dueS, boolean aimingAgain, double elapsedS) {
        swungS += elapsedS;
        leftS = Curves.clamp(dueS, leftS - 3 * elapsedS, leftS - 0.7 * elapsedS);
        leftS = Math.max(0, Math.max(leftS, Gait.MIN_SWING_S - swungS));
        if (aimingAgain) {
            aim();
        }
        double before = covered();
        progress += (1 - progress) * elapsedS / (elapsedS + leftS);
        // A share of the way that is left, so that a new aim bends the path and does not break it.
        double share = leftS > 0 && before < 1 ? (covered() - before) / (1 - before) : 1;
        moveTrack(share, elapsedS);
        yaw += share * Curves.turn(yaw, landingYaw);
        pitch = slopeRad() - (1 + 2 * gait.running()) * TOES_DOWN_RAD * Curves.rise(progress) * (1 - progress);
        keepInRange();
        if (leftS == 0) {
            state = footholds.cast(track, 0) ? State.PLANTED : State.HANGING;
        }
    }

    /** Carries the foot along under the body. {@code tuck}, from 0 to 1, draws it up as in a leap. */
    void hang(Vector3dc bodyShift, double tuck, double elapsedS) {
        if (state != State.HANGING) {
            track.set(ankle()).sub(0, ankleHeightM(), 0);
            state = State.HANGING;
        }
        double aheadM = (leg.group() % 2 == 0 ? 0.35 : -0.35) * rig.strideM() * (0.2 + 0.8 * gait.running());
        spot.set(leg.rest()).add(0, 0.6 * highestRiseM() * tuck, -aheadM * tuck);
        posture.frame().transformPosition(spot);
        double share = Curves.catchUp(elapsedS, HANGING_LAG_S);
        track.add(bodyShift).lerp(spot, share);
        yaw += share * Curves.turn(yaw, motion.yaw());
        pitch += share * (-TOES_DOWN_RAD * tuck - pitch);
    }

    /** How far the body must sink for this foot to stand, or to land soon, in the rig's metres. */
    double sinkNeededM() {
        placeAnkle();
        if (state == State.HANGING) {
            return 0;
        }
        posture.frame().transformPosition(leg.hip(), spot).sub(wantedAnkle).div(motion.size());
        double outM = Math.min(Math.hypot(spot.x, spot.z), PLANTED_RANGE * rangeM);
        double neededM = spot.y - Math.sqrt(Math.max(0, leg.reachM() * leg.reachM() - outM * outM)) + 1e-6;
        return state == State.PLANTED || onTheSpot ? neededM : neededM * Curves.ramp(progress, 0.5, 1);
    }

    /** Bends the leg, and tells whether it is planted where it cannot stay. */
    boolean bendOrStrain() {
        links.reach(posture.frame(), motion.size(), wantedAnkle);
        double outM = Math.hypot(track.x - hip().x(), track.z - hip().z());
        return state == State.PLANTED
                && (ankle().distance(wantedAnkle) > 1e-7 * motion.size()
                        || outM > PLANTED_RANGE * rangeM * motion.size());
    }

    public Vector3dc hip() {
        return links.hip();
    }

    public Vector3dc knee() {
        return links.knee();
    }

    public Vector3dc ankle() {
        return links.ankle();
    }

    /** The ankle's height over the sole, which grows with the leg. */
    public double ankleHeightM() {
        return leg.ankleM() * motion.size();
    }

    /** Where the toes point: 0 toward -z, positive to the left. */
    public double footYaw() {
        return yaw;
    }

    /** Positive with the toes up. */
    public double footPitch() {
        return pitch;
    }

    /** At the place that will be under the hip in the middle of the coming stance. */
    private boolean aim() {
        double midStanceS = leftS + gait.stanceS() / 2;
        landingYaw = motion.yawIn(midStanceS);
        return footholds.cast(motion.predict(leg.rest(), midStanceS, landing), leftS);
    }

    /** A late change of aim would throw the foot across, so it lands short instead. */
    private void moveTrack(double share, double elapsedS) {
        landing.sub(track, spot).mul(share).fma(-elapsedS, motion.velocity());
        double fastestMps = FASTEST_STRIDES * rig.strideM() * motion.size() / (swungS + leftS)
                + motion.velocity().length();
        double over = Math.max(1, Math.hypot(spot.x, spot.z) / (fastestMps * elapsedS));
        track.add(spot.div(over, 1, over)).fma(elapsedS, motion.velocity());
    }

    private double covered() {
        return progress + easing * (Curves.ramp(progress, 0, 1) - progress);
    }

    private void keepInRange() {
        posture.frame().transformPosition(leg.hip(), spot);
        double over = Math.hypot(track.x - spot.x, track.z - spot.z) / (SWINGING_RANGE * rangeM * motion.size());
        if (over > 1) {
            spot.y = footholds.floorAt(spot.x, spot.z);
            track.lerp(spot, 1 - 1 / over);
        }
    }

    private void placeAnkle() {
        wantedAnkle.set(track);
        if (state == State.SWINGING) {
            wantedAnkle.y += riseM * motion.size() * Curves.rise(progress);
        }
        if (state != State.PLANTED) {
            double surface = footholds.heightAt(track.x, track.z, 0);
            wantedAnkle.y = surface > wantedAnkle.y ? surface : wantedAnkle.y;
        }
        wantedAnkle.y += ankleHeightM();
    }

    private double highestRiseM() {
        return Math.min(0.5 * leg.hipHeightM(), Math.max(rig.stepHeightM(), 0.8 * leg.hipHeightM() - leg.foldedM()));
    }

    private double slopeRad() {
        return Math.atan(posture.slope().dot(-Math.sin(yaw), 0, -Math.cos(yaw)));
    }
}
