package org.stridelab.runtime.tasks.parkour;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.behaviour.GamepadView;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.SeededRandom;
import org.stridelab.runtime.behaviour.TaskBehaviour;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.task.Trial;

/** Decides, once per reaction time, where to look and how hard to run; and when to jump or respawn. */
final class Navigator implements TaskBehaviour {
    private static final double SIGHT_M = 40;
    private static final double NARROW_M = 4;
    private static final double STUCK_S = 10;
    private static final double PRESS_S = 0.12;

    private final Traits traits;
    private final SeededRandom random;
    private final Parkour lap;
    private final Person person;
    private final BodyView body;
    private final GamepadPlayer gamepad;
    private final Course course;
    private final boolean[] overlooked;
    private final double coinReachM;
    private final double timeToApexS;

    private final boolean jumps;
    private final boolean climbs;
    private @Nullable DockingHand hand;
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

    Navigator(Parkour lap, Person person) {
        this.lap = lap;
        this.person = person;
        traits = person.traits();
        random = person.random();
        body = person.body();
        climbs = person.climbs();
        jumps = lap.trial().technique().hops() == null;
        course = lap.course();
        Settings settings = lap.trial().settings();
        gamepad = new GamepadPlayer(settings, traits, random);
        overlooked = new boolean[course.coins().size()];
        for (int i = 0; i < overlooked.length; i++) {
            // Coins that stand in a row are seen, or overlooked, together.
            boolean inRow = i > 0
                    && course.coins().get(i).alongM()
                                    - course.coins().get(i - 1).alongM()
                            < 3;
            overlooked[i] = inRow ? overlooked[i - 1] : random.happens(traits.overlooks());
        }
        coinReachM = Trial.BODY_HEIGHT_M + lap.options().pickupSizeM() / 2;
        timeToApexS = settings.number("jump.speedMps") / settings.number("body.gravityMps2");
        jumpTiming = drawJumpTiming();
    }

    @Override
    public double wantedYaw() {
        return wantedYaw;
    }

    @Override
    public double effort() {
        return effort;
    }

    @Override
    public boolean presses(Channel which, double nowS) {
        return which == button && nowS - pressedAtS < PRESS_S;
    }

    /** In a docking zone. */
    @Override
    public boolean wantsToStand() {
        DockingTask docking = lap.docking();
        double speed = body.speedMps();
        double stopsAtM =
                lap.place().alongM() + speed * speed / (2 * person.technique().brakingMps2());
        return docking != null
                && docking.phase() != DockingTask.Phase.FINISHED
                && stopsAtM >= docking.zoneAlongM() + (docking.phase() == DockingTask.Phase.AHEAD ? 1 : -0.5);
    }

    @Override
    public void think(boolean travelling, double nowS) {
        if (!travelling) {
            progressAtS = nowS;
            lapseUntilS = 0;
            return;
        }
        double alongM = lap.place().alongM();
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
        } else if (body.isGrounded() && nowS - pressedAtS > 4 * PRESS_S && wantsToJump(alongM)) {
            jumpTiming = drawJumpTiming();
            // B lies beside A, and a thumb sometimes finds it.
            press(random.happens(traits.overlooks() / 6) ? Channel.BUTTON_B : Channel.BUTTON_A, nowS);
        }
    }

    @Override
    public void bide() {
        biding = true;
    }

    /** Enough to clear a gap or a wall. */
    @Override
    public double wantedRiseM() {
        double alongM = lap.place().alongM();
        Road road = course.road();
        double riseM = course.walls().stream()
                        .filter(wall -> wall.alongM() + wall.depthM() > alongM && wall.alongM() < alongM + 8)
                        .mapToDouble(wall -> wall.heightM() + 0.5)
                        .max()
                        .orElse(
                                road.pieceAt(alongM).gap()
                                                || road.pieceAt(alongM + 3).gap()
                                        ? 1
                                        : -0.3)
                - (body.groundPoint().y() - road.pointAt(alongM).y());
        // Never so steeply that they get no further along the road.
        return Math.max(-1.5, Math.min(2.4, riseM));
    }

    @Override
    public Vector3dc nextHop(double hopM, List<Landing> anchors, boolean firstTry) {
        double hereM = lap.place().alongM();
        double toM = Math.min(hereM + hopM, nextStopM());
        Course.Coin coin = firstTry ? coinToLandOn(hereM + 1.5, toM) : null;
        RoadPoint point = coin == null
                ? course.road().pointAt(toM)
                : course.road().pointAt(coin.alongM()).toRight(coin.rightM());
        return anchors.stream()
                .filter(anchor -> anchor.alongM() > hereM + 0.3)
                .min(Comparator.comparingDouble(anchor -> Math.abs(anchor.alongM() - toM)))
                .map(Landing::point)
                .orElse(new Vector3d(point.x(), point.y(), point.z()));
    }

    @Override
    public boolean leadsOn(Landing landing) {
        return landing.alongM() > lap.place().alongM() + 0.2;
    }

    @Override
    public @Nullable Pose hand(boolean free, double nowS, Pose rest) {
        DockingTask docking = lap.docking();
        if (!free || docking == null) {
            hand = null;
        } else if (hand != null) {
            hand.step(nowS, docking, rest);
        } else if (needsHands()) {
            hand = new DockingHand(traits, random, body, rest);
        }
        return hand == null ? null : hand.pose();
    }

    @Override
    public boolean grips() {
        return hand != null && hand.isGripping();
    }

    @Override
    public boolean needsHands() {
        DockingTask docking = lap.docking();
        return docking != null && docking.isUp();
    }

    @Override
    public void steerHands(GamepadView pad, double dt, InputSample sample) {
        gamepad.act(pad, Objects.requireNonNull(lap.docking()), dt, sample);
    }

    /** How far along the road they may go before they must dock or climb. */
    private double nextStopM() {
        double hereM = lap.place().alongM();
        DockingTask docking = lap.docking();
        double zoneM = docking == null || docking.phase() == DockingTask.Phase.FINISHED
                ? Double.POSITIVE_INFINITY
                : docking.zoneAlongM() + 1;
        return course.walls().stream()
                .mapToDouble(wall -> wall.alongM() - 0.3)
                .filter(wallM -> climbs && wallM > hereM)
                .reduce(zoneM, Math::min);
    }

    /** The first coin in a stretch that they have seen, and that a standing body takes. */
    private Course.@Nullable Coin coinToLandOn(double fromM, double toM) {
        for (int i = 0; i < overlooked.length; i++) {
            Course.Coin coin = course.coins().get(i);
            if (isWanted(i, fromM) && !overlooked[i] && coin.alongM() < toM && coin.aboveM() < coinReachM) {
                return coin;
            }
        }
        return null;
    }

    private void decide(double nowS, double alongM) {
        double speed = body.speedMps();
        boolean narrow = IntStream.rangeClosed(0, 4)
                .anyMatch(step -> course.road().pieceAt(alongM + 3 * step).widthM() < NARROW_M);
        effort = narrow && speed > 3 ? 0.45 : random.between(0.92, 1.08);
        // Nobody holds a line exactly: it drifts by about a metre, over a second or two.
        driftM = 0.85 * driftM + random.spread(7 * traits.steeringNoiseRad());
        double aheadM = Math.max(3, speed * (0.5 + traits.reactionS()));
        RoadPoint aim = course.road()
                .pointAt(alongM + aheadM)
                .toRight(narrow ? 0 : wantedRightM(alongM + speed * 0.3) + driftM);
        Vector3dc at = body.groundPoint();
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
        double speed = body.speedMps();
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
                && coin.stage() == lap.stage()
                && !lap.coins().isTaken(index);
    }

    private double drawJumpTiming() {
        return 1 + random.spread(traits.reactionS() / 2);
    }

    private void press(Channel which, double nowS) {
        button = which;
        pressedAtS = nowS;
    }
}
