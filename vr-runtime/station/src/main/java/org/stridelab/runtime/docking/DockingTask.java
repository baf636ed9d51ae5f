package org.stridelab.runtime.docking;

import java.util.List;
import java.util.Map;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.locomotion.BodyView;

/**
 * The dockings of one zone. The panel comes to wherever the participant stops in the zone, so no technique has to
 * manoeuvre up to it. From the first Start it stays put, so nobody gains ground while the travel clock is stopped.
 */
public final class DockingTask implements DockingView, Workplace {
    /** Where the task's events go. */
    public interface Events {
        void add(String type, String cause, Map<String, Double> values);
    }

    static final double HAND_RADIUS_M = 0.05;

    private static final Vector3dc START_BUTTON = new Vector3d(-0.4, 1.1, -0.45);
    private static final Vector3dc DONE_BUTTON = new Vector3d(0.4, 1.1, -0.45);
    private static final Pose SHAPE = Pose.at(0, 0.75, -0.5, 0);
    private static final Vector3dc TARGET = new Vector3d(0, 1.2, -0.75);
    private static final double STANDING_MPS = 0.2;
    private static final int STANDING_TICKS = Ticks.in(0.25);
    private static final double OUT_OF_REACH_M = 1;

    private final Course.DockingZone zone;
    private final BodyView body;
    private final Events events;
    private final List<Quaterniondc> rotations;
    private final int countdownTicks;
    private final Grasp grasp = new Grasp(TShape.COLLIDER, null);

    /** The one that is shown, as something to steer a hand to. */
    private final Grasp button = new Grasp(Collider.ball(0), null);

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

    public DockingTask(Course.DockingZone zone, TrialSetup setup, BodyView body, Events events) {
        this.zone = zone;
        this.body = body;
        this.events = events;
        rotations = TargetRotations.shuffled(
                setup.settings().integer("docking.count"), Seeds.derive(setup.seed(), zone.stage()));
        countdownTicks = Ticks.in(setup.settings().number("docking.countdownS"));
        layOut();
    }

    public void step(InputFrame input, double alongM) {
        if (phase == Phase.AHEAD && alongM >= zone.alongM()) {
            enter(Phase.ARRIVING);
            events.add(EventTypes.DOCKING_ZONE, "", Map.of());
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
                grasp.step(hand, body.inWorld(input, hand, handPose), input, events);
            }
            // Brushing Done on the way to the T, or with the T in hand, must not end the docking.
            if (touches(input, doneButton()) && grasp.wasLaidDown()) {
                finish();
            }
        }
    }

    /** Input was interrupted. */
    public void rearm() {
        grasp.rearm();
        touchingButton = true;
    }

    public void letGo() {
        grasp.letGo(events);
    }

    @Override
    public Phase phase() {
        return phase;
    }

    @Override
    public double zoneAlongM() {
        return zone.alongM();
    }

    @Override
    public Pose panel() {
        return panel;
    }

    @Override
    public Vector3dc startButton() {
        return startButton;
    }

    @Override
    public Vector3dc doneButton() {
        return doneButton;
    }

    @Override
    public Pose shape() {
        return grasp.pose();
    }

    @Override
    public Pose target() {
        return target;
    }

    @Override
    public boolean isHeld() {
        return grasp.isHeld();
    }

    @Override
    public int done() {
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

    /** Whether the panel stands. */
    public boolean isUp() {
        return phase == Phase.READY || phase == Phase.RUNNING || phase == Phase.COUNTDOWN;
    }

    /** Whether it is between the first Start and the last Done. */
    public boolean isUnderWay() {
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
        events.add(
                EventTypes.DOCKING_START,
                "",
                Map.of(
                        EventTypes.DOCKING,
                        done + 1.0,
                        EventTypes.ROTATION_DEG,
                        TShape.angleErrorDeg(shape(), target())));
    }

    private void finish() {
        events.add(
                EventTypes.DOCKING_DONE,
                "",
                Map.of(
                        EventTypes.DOCKING, done + 1.0,
                        EventTypes.POSITION_ERROR_M, TShape.positionErrorM(shape(), target()),
                        EventTypes.ANGLE_ERROR_DEG, TShape.angleErrorDeg(shape(), target()),
                        EventTypes.COURSE_ERROR_M, TShape.courseErrorM(shape(), target())));
        done++;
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
}
