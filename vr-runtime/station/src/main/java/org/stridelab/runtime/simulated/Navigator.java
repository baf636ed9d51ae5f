package org.stridelab.runtime.simulated;

import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.physics.Capsule;
import org.stridelab.runtime.trial.TrialView;

/** Decides, once per reaction time, where to look and how hard to run; and when to jump or respawn. */
final class Navigator {
    private static final double SIGHT_M = 40;
    private static final double NARROW_M = 4;
    private static final double STUCK_S = 10;
    private static final double PRESS_S = 0.12;

    private final Traits traits;
    private final SeededRandom random;
    private final TrialView view;
    private final Course course;
    private final boolean[] overlooked;
    private final double coinReachM;
    private final double timeToApexS;
    private final double brakingMps2;
    private final boolean jumps;
    private final boolean climbs;
    private boolean biding;
    private double jumpTiming;
    private double nextDecisionS;
    private double wantedYaw;
    private double effort = 1;
    private double driftM;
    private double lapseUntilS;
    private double lapseRad;
    private double progressM;
    private double progressAtS;
    private double lastAlongM;
    private Channel button = Channel.BUTTON_A;
    private double pressedAtS = -1;

    Navigator(Traits traits, SeededRandom random, TrialView view, Gesture gesture, boolean climbs) {
        this.climbs = climbs;
        jumps = gesture != Gesture.POINT;
        brakingMps2 = brakingMps2(gesture, view.settings());
        this.traits = traits;
        this.random = random;
        this.view = view;
        course = view.parkour().course();
        overlooked = new boolean[course.coins().size()];
        for (int i = 0; i < overlooked.length; i++) {
            // Coins that stand in a row are seen, or overlooked, together.
            boolean inRow = i > 0
                    && course.coins().get(i).alongM()
                                    - course.coins().get(i - 1).alongM()
                            < 3;
            overlooked[i] = inRow ? overlooked[i - 1] : random.happens(traits.overlooks());
        }
        coinReachM = Capsule.HEIGHT_M + view.settings().number("coins.pickupSizeM") / 2;
        timeToApexS = view.settings().number("jump.speedMps") / view.settings().number("body.gravityMps2");
        jumpTiming = drawJumpTiming();
    }

    /** The direction to look in, in the world. */
    double wantedYaw() {
        return wantedYaw;
    }

    /** From 0 to 1. */
    double effort() {
        return effort;
    }

    boolean presses(Channel which, double nowS) {
        return which == button && nowS - pressedAtS < PRESS_S;
    }

    /** Whether it is time to let go of the trigger and come to a stand in a docking zone. */
    boolean wantsToStop() {
        double speed = view.body().speedMps();
        double stopsAtM = view.parkour().place().alongM() + speed * speed / (2 * brakingMps2);
        return view.parkour()
                .docking()
                .filter(docking -> docking.phase() != DockingView.Phase.FINISHED)
                .filter(docking ->
                        stopsAtM >= docking.zoneAlongM() + (docking.phase() == DockingView.Phase.AHEAD ? 1 : -0.5))
                .isPresent();
    }

    void travel(double nowS) {
        double alongM = view.parkour().place().alongM();
        boolean respawned = alongM < lastAlongM - 1;
        lastAlongM = alongM;
        if (respawned || biding || Math.abs(alongM - progressM) > 0.3) {
            biding = false;
            progressM = alongM;
            progressAtS = nowS;
        }
        if (respawned) {
            lapseUntilS = 0;
        }
        if (nowS >= nextDecisionS || respawned) {
            nextDecisionS = nowS + traits.reactionS();
            decide(nowS, alongM);
        }
        if (nowS - progressAtS > STUCK_S) {
            progressAtS = nowS;
            press(Channel.BUTTON_B, nowS);
        } else if (view.body().isGrounded() && nowS - pressedAtS > 4 * PRESS_S && wantsToJump(alongM)) {
            jumpTiming = drawJumpTiming();
            // B lies beside A, and a thumb sometimes finds it.
            press(random.happens(traits.overlooks() / 6) ? Channel.BUTTON_B : Channel.BUTTON_A, nowS);
        }
    }

    void stand(double nowS) {
        progressAtS = nowS;
        lapseUntilS = 0;
    }

    /** Says that they wait for the technique, and are not stuck. */
    void bide() {
        biding = true;
    }

    /** How far along the road they may go before they must dock or climb. */
    double nextStopM() {
        double hereM = view.parkour().place().alongM();
        double zoneM = view.parkour()
                .docking()
                .filter(docking -> docking.phase() != DockingView.Phase.FINISHED)
                .map(docking -> docking.zoneAlongM() + 1)
                .orElse(Double.POSITIVE_INFINITY);
        return course.walls().stream()
                .mapToDouble(wall -> wall.alongM() - 0.3)
                .filter(wallM -> climbs && wallM > hereM)
                .reduce(zoneM, Math::min);
    }

    /** The first coin in a stretch that they have seen, and that a standing body takes. */
    Course.@Nullable Coin coinToLandOn(double fromM, double toM) {
        for (int i = 0; i < overlooked.length; i++) {
            Course.Coin coin = course.coins().get(i);
            if (isWanted(i, fromM) && !overlooked[i] && coin.alongM() < toM && coin.aboveM() < coinReachM) {
                return coin;
            }
        }
        return null;
    }

    private static double brakingMps2(Gesture gesture, Settings settings) {
        if (gesture == Gesture.DRIVE && settings.choice("cart.mode").equals("cruise")) {
            return settings.number("cart.cruiseAccelMps2");
        }
        return gesture == Gesture.SWING_ARMS || gesture == Gesture.STEP_IN_PLACE
                ? settings.number("arm-swing.decelMps2")
                : Double.POSITIVE_INFINITY;
    }

    private void decide(double nowS, double alongM) {
        double speed = view.body().speedMps();
        boolean narrow = IntStream.rangeClosed(0, 4)
                .anyMatch(step -> course.road().pieceAt(alongM + 3 * step).widthM() < NARROW_M);
        effort = narrow && speed > 3 ? 0.45 : random.between(0.92, 1.08);
        // Nobody holds a line exactly: it drifts by about a metre, over a second or two.
        driftM = 0.85 * driftM + random.spread(7 * traits.steeringNoiseRad());
        double aheadM = Math.max(3, speed * (0.5 + traits.reactionS()));
        RoadPoint aim = course.road()
                .pointAt(alongM + aheadM)
                .toRight(narrow ? 0 : wantedRightM(alongM + speed * 0.3) + driftM);
        Vector3dc at = view.body().groundPoint();
        if (!narrow && nowS > lapseUntilS && random.happens(traits.lapsesPerMinute() * traits.reactionS() / 60)) {
            lapseUntilS = nowS + random.between(0.7, 1.8);
            lapseRad = (random.happens(0.5) ? 1 : -1) * random.between(0.7, 1.4);
        }
        wantedYaw = nowS < lapseUntilS
                ? course.road().pointAt(alongM).yaw() + lapseRad
                : Rotations.yawOf(aim.x() - at.x(), aim.z() - at.z())
                        + random.spread(traits.steeringNoiseRad() / (narrow ? 2 : 1));
    }

    private double wantedRightM(double fromM) {
        for (int i = 0; i < overlooked.length; i++) {
            if (isWanted(i, fromM) && !overlooked[i]) {
                return course.coins().get(i).rightM();
            }
        }
        return 0;
    }

    private boolean wantsToJump(double alongM) {
        double speed = view.body().speedMps();
        if (timeToApexS == 0 || !jumps) {
            return false;
        }
        if (course.road().pieceAt(alongM + 0.5 + speed * 0.2).gap()
                || (!climbs
                        && course.walls().stream()
                                .anyMatch(
                                        wall -> wall.alongM() > alongM && wall.alongM() - alongM < 1 + speed * 0.7))) {
            return true;
        }
        Course.Coin highest = null;
        for (int i = 0; i < overlooked.length; i++) {
            Course.Coin coin = course.coins().get(i);
            if (coin.aboveM() > (highest == null ? coinReachM : highest.aboveM()) && isWanted(i, alongM)) {
                highest = coin;
            }
        }
        return highest != null && highest.alongM() - alongM < speed * timeToApexS * jumpTiming;
    }

    private boolean isWanted(int index, double fromM) {
        Course.Coin coin = course.coins().get(index);
        return coin.alongM() > fromM
                && coin.alongM() < fromM + SIGHT_M
                && coin.stage() == view.parkour().stage()
                && !view.parkour().isTaken(index);
    }

    private double drawJumpTiming() {
        return 1 + random.spread(traits.reactionS() / 2);
    }

    private void press(Channel which, double nowS) {
        button = which;
        pressedAtS = nowS;
    }
}
