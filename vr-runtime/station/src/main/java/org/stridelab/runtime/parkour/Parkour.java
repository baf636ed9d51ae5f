package org.stridelab.runtime.parkour;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.docking.DockingTask;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.docking.PracticeTable;
import org.stridelab.runtime.docking.Workplace;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.PressDetector;
import org.stridelab.runtime.locomotion.Locomotion;
import org.stridelab.runtime.locomotion.Teleported;
import org.stridelab.runtime.physics.Capsule;
import org.stridelab.runtime.physics.Surface;

/** Applies the rules to each tick's movement. */
public final class Parkour implements ParkourView {
    static final double DOCKING_ROOM_M = 1.5;
    static final double PAST_CHECKPOINT_M = 0.5;

    private static final double GIVEN_UP_M = 3;
    private static final double FALL_DEPTH_M = 2;

    private static final double ROUNDING_M = 1e-6;

    private final Course course;
    private final TrialSetup setup;
    private final Locomotion body;
    private final Capsule capsule;
    private final EventLog log;
    private final Coins coins;
    private final Odometer odometer = new Odometer();
    private final Collisions collisions = new Collisions();
    private final PressDetector buttonB = new PressDetector(Channel.BUTTON_B);
    private final PressDetector buttonY = new PressDetector(Channel.BUTTON_Y);
    private final boolean dockingRequired;
    private final double timeLimitS;
    private final Vector3d previous = new Vector3d();
    private final double[] splitsS;
    private final @Nullable PaceKeeping pacer;
    private final @Nullable PracticeTable table;
    private RoadPlace place;
    private int stage;
    private double clockStartS;
    private @Nullable DockingTask docking;
    // Kept because a display asks for it in every frame.
    private Optional<DockingView> dockingView = Optional.empty();
    private @Nullable Outcome outcome;

    public Parkour(Course course, TrialSetup setup, Locomotion body, Capsule capsule, EventLog log) {
        this.course = course;
        this.setup = setup;
        this.body = body;
        this.capsule = capsule;
        this.log = log;
        splitsS = new double[course.banners().size()];
        Arrays.fill(splitsS, Double.NaN);
        coins = new Coins(course, setup.settings().number("coins.pickupSizeM"));
        dockingRequired = setup.settings().flag("docking.required");
        timeLimitS = setup.settings().number("trial.timeLimitS");
        Settings settings = Catalogue.builtIn().complete(setup.settings());
        pacer = settings.flag("pacer.enabled") ? new PaceKeeping(course, settings) : null;
        table = settings.flag("practice.table") && course.name().equals("practice") ? new PracticeTable(course) : null;
        place = standAt(course.startAlongM());
        body.surround(new CourseSurroundings(this, settings, body, capsule, log));
        log.add(
                EventTypes.TRIAL_BEGIN,
                "",
                Map.of("stages", (double) course.stages(), EventTypes.COINS_AVAILABLE, (double)
                        course.coins().size()));
    }

    /** Called after the body has moved. */
    public void step(InputFrame input) {
        if (body.takeJump()) {
            log.add(EventTypes.JUMP);
        }
        RoadPlace from = place;
        Teleported teleported = body.teleported();
        odometer.assumeDeviation(
                teleported == null
                        ? Double.NaN
                        : Corridor.meanDeviationM(course.road(), from, previous, body.groundPoint()));
        if (teleported == null) {
            place = locate(body.groundPoint(), previous);
        } else {
            place = course.road()
                    .locate(body.groundPoint().x(), body.groundPoint().z(), teleported.alongM(), 2);
            log.add(EventTypes.TELEPORT, "", Map.of(EventTypes.DISTANCE_M, teleported.distanceM()));
        }
        watchCollisions();
        if (teleported == null) {
            coins.collect(stage, previous, body.groundPoint(), log);
        }
        if (table != null) {
            table.step(input, body);
        }
        if (docking != null) {
            docking.step(input, place.alongM());
        }
        if (pacer != null) {
            pacer.step(stage > 0 && !isDockingUnderWay(), place.alongM());
        }
        passBanners(from);
        if (outcome != null) {
            return;
        }
        if (teleported != null) {
            coins.collect(stage, body.groundPoint(), body.groundPoint(), log);
        }
        if (stage > 0) {
            odometer.follow(body.groundPoint().x(), body.groundPoint().z(), place.rightM());
        }
        previous.set(body.groundPoint());
        watchRespawns(input);
        if (log.timeS() - clockStartS >= timeLimitS) {
            end(Outcome.TIMED_OUT);
        }
    }

    /** Input was interrupted. */
    public void rearm() {
        buttonB.rearm();
        buttonY.rearm();
        if (table != null) {
            table.rearm();
        }
        if (docking != null) {
            docking.rearm();
        }
    }

    public void stop(String cause) {
        log.add(EventTypes.STOP, cause, Map.of());
        end(Outcome.STOPPED);
    }

    /** The clock as a banner, counted from 0, was passed; NaN before that. */
    public double splitS(int banner) {
        return splitsS[banner];
    }

    /** What the hands are at: the docking task while it stands, and else the table if there is one. */
    public @Nullable Workplace workplace() {
        return docking != null && docking.isUp() ? docking : table;
    }

    @Override
    public @Nullable Workplace table() {
        return table;
    }

    @Override
    public @Nullable Pace pacer() {
        return pacer;
    }

    public Optional<Outcome> outcome() {
        return Optional.ofNullable(outcome);
    }

    @Override
    public Course course() {
        return course;
    }

    @Override
    public int stage() {
        return stage;
    }

    @Override
    public RoadPlace place() {
        return place;
    }

    @Override
    public double clockS() {
        return stage == 0 ? 0 : log.timeS() - clockStartS;
    }

    @Override
    public boolean isTaken(int coin) {
        return coins.isTaken(coin);
    }

    @Override
    public int coinsTaken() {
        return coins.takenCount();
    }

    @Override
    public Optional<DockingView> docking() {
        return dockingView;
    }

    @Override
    public boolean isBannerClosed() {
        return dockingRequired && docking != null && docking.phase() != DockingView.Phase.FINISHED;
    }

    /** Where dockings are optional, somebody who runs on has given them up. */
    private boolean isDockingUnderWay() {
        return docking != null
                && docking.isUnderWay()
                && (dockingRequired || docking.stand().position().distance(body.groundPoint()) < GIVEN_UP_M);
    }

    /** Locates a point, given another whose place is the current one or near it. */
    private RoadPlace locate(Vector3dc point, Vector3dc known) {
        // On the inside of a tight bend, a short way is a long one along the centre line.
        return course.road().locate(point.x(), point.z(), place.alongM(), 2 + 4 * point.distance(known));
    }

    private void watchCollisions() {
        if (isBannerClosed()) {
            holdBefore(course.banners().get(stage).alongM());
        }
        if (capsule.takeContact(Surface.KERB)) {
            collisions.touch("kerb", log);
        }
        if (capsule.takeContact(Surface.WALL)) {
            collisions.touch("wall", log);
        }
    }

    /** Travel ends well before a closed banner, so that whoever overshoots has as much room to lean and dock as anybody. */
    private void holdBefore(double bannerM) {
        if (place.alongM() <= bannerM - DOCKING_ROOM_M + ROUNDING_M) {
            return;
        }
        double steppedM = locate(body.beforeTravel(), body.groundPoint()).alongM();
        double limitM = Math.min(bannerM - Capsule.RADIUS_M, Math.max(bannerM - DOCKING_ROOM_M, steppedM));
        if (place.alongM() > limitM + ROUNDING_M) {
            RoadPoint allowed = course.road().pointAt(limitM).toRight(place.rightM());
            body.push(
                    allowed.x() - body.groundPoint().x(),
                    allowed.z() - body.groundPoint().z());
            place = locate(body.groundPoint(), previous);
            collisions.touch("closed-banner", log);
        }
    }

    /** Whether the body is beside the road, or more than this far below it. */
    private boolean hasLeftRoad(double depthM) {
        return !Corridor.holds(course.road(), place)
                || (!body.isGrounded()
                        && body.groundPoint().y()
                                < course.road().pointAt(place.alongM()).y() - depthM);
    }

    private void passBanners(RoadPlace from) {
        while (outcome == null
                && !isBannerClosed()
                && place.alongM() >= course.banners().get(stage).alongM()
                && !hasLeftRoad(Capsule.RADIUS_M)) {
            double toGoM = course.banners().get(stage).alongM() - from.alongM();
            double share = toGoM > 0 ? toGoM / (place.alongM() - from.alongM()) : 0;
            Vector3d crossing = previous.lerp(body.groundPoint(), share, new Vector3d());
            double rightM = from.rightM() + (place.rightM() - from.rightM()) * share;
            log.backdate(share);
            if (stage == 0) {
                clockStartS = log.timeS();
                odometer.jumpTo(crossing.x, crossing.z, rightM);
            } else {
                odometer.measureTo(crossing.x, crossing.z, rightM);
                log.add(EventTypes.STAGE_END, "", endStage());
            }
            splitsS[stage] = log.timeS() - clockStartS;
            if (stage == course.stages()) {
                end(Outcome.COMPLETE);
            } else {
                beginStage(stage + 1);
            }
        }
    }

    private void beginStage(int number) {
        stage = number;
        log.setStage(number);
        log.add(EventTypes.STAGE_START, "", Map.of(EventTypes.COINS_AVAILABLE, (double) course.coinsIn(number)));
        docking = course.dockingZones().stream()
                .filter(zone -> zone.stage() == number && setup.settings().integer("docking.count") > 0)
                .findFirst()
                .map(zone -> new DockingTask(zone, setup, body, log::add))
                .orElse(null);
        dockingView = Optional.ofNullable(docking);
    }

    private void watchRespawns(InputFrame input) {
        boolean pressedB = buttonB.pressed(input);
        boolean pressedY = buttonY.pressed(input);
        boolean fallen = hasLeftRoad(FALL_DEPTH_M);
        if (fallen || (stage > 0 && (pressedB || pressedY))) {
            log.add(EventTypes.RESPAWN, fallen ? "fall" : "button", Map.of("along_m", place.alongM()));
            if (docking != null) {
                docking.letGo();
            }
            body.halt(setup.settings().number("respawn.holdS"));
            place = standAt(
                    stage == 0
                            ? course.startAlongM()
                            : course.banners().get(stage - 1).alongM() + PAST_CHECKPOINT_M);
        }
    }

    private RoadPlace standAt(double alongM) {
        body.placeAt(course.road().pointAt(alongM));
        previous.set(body.groundPoint());
        odometer.jumpTo(previous.x, previous.z, 0);
        return new RoadPlace(alongM, 0);
    }

    private void end(Outcome how) {
        outcome = how;
        if (how != Outcome.COMPLETE && stage > 0) {
            log.add(EventTypes.STAGE_ABANDONED, "", endStage());
        }
        Map<String, Double> total = pacer == null ? odometer.total() : pacer.total(odometer.total());
        log.add(EventTypes.TRIAL_END, how.label(), stage == 0 ? Map.of() : total);
    }

    private Map<String, Double> endStage() {
        return pacer == null ? odometer.endStage() : pacer.endStage(odometer.endStage());
    }
}
