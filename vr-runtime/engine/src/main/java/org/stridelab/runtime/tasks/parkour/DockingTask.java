package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import java.util.Map;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Trial;
import org.stridelab.runtime.task.Workplace;

/**
 * The dockings of one zone. The panel comes to wherever the participant stops in the zone, so no technique has to
 * manoeuvre up to it. From the first Start it stays put, so nobody gains ground while the travel clock is stopped.
 */
final class DockingTask implements Workplace {
    enum Phase {
        /** The participant has not reached the zone. */
        AHEAD,
        /** The panel appears when the participant stands still. */
        ARRIVING,
        /** Start can be touched. */
        READY,
        RUNNING,
        COUNTDOWN,
        FINISHED
    }

    static final double BUTTON_RADIUS_M = 0.06;

    static final double HAND_RADIUS_M = 0.05;

    private static final Vector3dc START_BUTTON = new Vector3d(-0.4, 1.1, -0.45);
    private static final Vector3dc DONE_BUTTON = new Vector3d(0.4, 1.1, -0.45);
    private static final Pose SHAPE = Pose.at(0, 0.75, -0.5, 0);
    private static final Vector3dc TARGET = new Vector3d(0, 1.2, -0.75);
    private static final double STANDING_MPS = 0.2;
    private static final int STANDING_TICKS = Ticks.in(0.25);
    private static final double OUT_OF_REACH_M = 1;
    private static final double[] ANGLES_DEG = {60, 30, 90, 45, 75};
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private final Course.DockingZone zone;
    private final BodyView body;
    private final Trial trial;
    private final List<Quaterniondc> rotations;
    private final int countdownTicks;
    private final Grasp grasp = new Grasp(new TShape(), null, true);

    /** The one that is shown, as something to steer a hand to. */
    private final Grasp button = new Grasp(Collider.ball(0), null, false);

    private final List<Grasp> whenReady = List.of(button);
    private final List<Grasp> whenRunning = List.of(grasp, button);
    private final MutablePose handPose = new MutablePose();
    private Phase phase = Phase.AHEAD;
    private Pose panel = Pose.at(0, 0, 0, 0);
    // These follow from the panel, and are kept because a display asks for them in every frame.
    private Vector3dc startButton;
    private Vector3dc doneButton;
    private Pose target;
    private int done;
    private int standingTicks;
    private int waitTicks;
    private boolean touchingButton;

    DockingTask(Course.DockingZone zone, LapOptions.Docking options, Trial trial) {
        this.zone = zone;
        this.trial = trial;
        body = trial.body();
        rotations = rotations(options.count(), Seeds.derive(trial.seed(), zone.stage()));
        countdownTicks = Ticks.in(options.countdownS());
        layOut();
    }

    void step(InputFrame input, double alongM) {
        if (phase == Phase.AHEAD && alongM >= zone.alongM()) {
            enter(Phase.ARRIVING);
            trial.note("docking-zone", "", Map.of());
        }
        if (phase == Phase.ARRIVING || (phase == Phase.READY && done == 0)) {
            bringPanel(alongM);
        }
        if (phase == Phase.COUNTDOWN && --waitTicks <= 0) {
            enter(Phase.READY);
        } else if (phase == Phase.READY && touches(input, startButton())) {
            start();
        } else if (phase == Phase.RUNNING) {
            for (Device hand : Device.HANDS) {
                grasp.step(hand, body.inWorld(input, hand, handPose), input, trial);
            }
            // Brushing Done on the way to the T, or with the T in hand, must not end the docking.
            if (touches(input, doneButton()) && grasp.wasLaidDown()) {
                finish();
            }
        }
    }

    /** Input was interrupted. */
    void rearm() {
        grasp.rearm();
        touchingButton = true;
    }

    void letGo() {
        grasp.letGo(trial);
    }

    Phase phase() {
        return phase;
    }

    double zoneAlongM() {
        return zone.alongM();
    }

    Vector3dc startButton() {
        return startButton;
    }

    Vector3dc doneButton() {
        return doneButton;
    }

    Pose shape() {
        return grasp.pose();
    }

    Pose target() {
        return target;
    }

    boolean isHeld() {
        return grasp.isHeld();
    }

    int done() {
        return done;
    }

    @Override
    public Pose stand() {
        return panel;
    }

    @Override
    public List<? extends Graspable> things() {
        return phase == Phase.READY ? whenReady : phase == Phase.RUNNING ? whenRunning : List.of();
    }

    @Override
    public Vector3dc goal() {
        return target.position();
    }

    /** Whether the T has been in a hand and is there no longer, so that Done counts. */
    boolean mayFinish() {
        return grasp.wasLaidDown();
    }

    /** Until the next docking can be started. */
    double waitS() {
        return Ticks.seconds(waitTicks);
    }

    String showing() {
        return switch (phase) {
            case AHEAD, FINISHED -> "the course";
            case ARRIVING -> "the docking zone";
            case READY -> "the docking task's Start button";
            case RUNNING -> isHeld() ? "the T in their hand" : "the T and its target";
            case COUNTDOWN -> "the wait for the next docking";
        };
    }

    /** Whether the panel stands. */
    boolean isUp() {
        return phase == Phase.READY || phase == Phase.RUNNING || phase == Phase.COUNTDOWN;
    }

    /** Whether it is between the first Start and the last Done. */
    boolean isUnderWay() {
        return phase == Phase.RUNNING || (done > 0 && phase != Phase.FINISHED);
    }

    private void bringPanel(double alongM) {
        standingTicks = body.isGrounded() && body.speedMps() < STANDING_MPS ? standingTicks + 1 : 0;
        Vector3dc feet = body.groundPoint();
        boolean needed = phase == Phase.ARRIVING || feet.distance(panel.position()) > OUT_OF_REACH_M;
        if (needed && standingTicks >= STANDING_TICKS && alongM >= zone.alongM() - OUT_OF_REACH_M) {
            panel = Pose.at(feet.x(), feet.y(), feet.z(), body.gazeYaw());
            layOut();
            enter(Phase.READY);
        }
    }

    private void layOut() {
        startButton = panel.transform(START_BUTTON);
        doneButton = panel.transform(DONE_BUTTON);
        target = rotations.isEmpty()
                ? panel
                : panel.times(new Pose(TARGET, rotations.get(Math.min(done, rotations.size() - 1))));
    }

    private void start() {
        grasp.present(panel.times(SHAPE));
        enter(Phase.RUNNING);
        trial.cue(Cue.BUTTON);
        trial.note(
                "docking-start",
                "",
                Map.of("docking", done + 1.0, "rotation_deg", TShape.angleErrorDeg(shape(), target())));
    }

    private void finish() {
        trial.note(
                "docking-done",
                "",
                Map.of(
                        "docking", done + 1.0,
                        "position_error_m", TShape.positionErrorM(shape(), target()),
                        "angle_error_deg", TShape.angleErrorDeg(shape(), target()),
                        "course_error_m", TShape.courseErrorM(shape(), target())));
        done++;
        trial.cue(Cue.SUCCESS);
        layOut();
        waitTicks = countdownTicks;
        enter(done == rotations.size() ? Phase.FINISHED : Phase.COUNTDOWN);
    }

    private void enter(Phase next) {
        phase = next;
        button.present(new Pose(next == Phase.RUNNING ? doneButton : startButton, panel.orientation()));
        // A button that appears around a hand has not been touched.
        touchingButton = true;
    }

    /** Whether a hand has just come onto the button. */
    private boolean touches(InputFrame input, Vector3dc centre) {
        boolean before = touchingButton;
        touchingButton = false;
        for (Device hand : Device.HANDS) {
            touchingButton |= input.isTracked(hand)
                    && body.inWorld(input, hand, handPose).position().distance(centre)
                            <= HAND_RADIUS_M + BUTTON_RADIUS_M;
        }
        return touchingButton && !before;
    }

    /** The rotations to be made. Every zone has the same set, so stages and conditions are equally hard. */
    static List<Quaterniondc> rotations(int count, long seed) {
        return Seeds.shuffled(count, seed).stream().map(DockingTask::rotation).toList();
    }

    /** Two irrational strides spread any number of axes evenly over the sphere. */
    private static Quaterniondc rotation(int index) {
        double y = 2 * ((index + 1) * Math.sqrt(2) % 1) - 1;
        double around = 2 * Math.PI * index * GOLDEN;
        double radius = Math.sqrt(1 - y * y);
        Vector3d axis = new Vector3d(radius * StrictMath.cos(around), y, radius * StrictMath.sin(around));
        return Rotations.about(axis, Math.toRadians(ANGLES_DEG[index % ANGLES_DEG.length]));
    }
}
