package org.stridelab.runtime.tasks.reach;

import java.util.Map;
import java.util.TreeMap;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.task.Offsets;
import org.stridelab.runtime.task.Trial;

/** Judges and measures the way to one target, from the moment that it appears. */
final class Approach {
    private static final double STILL_MPS = 0.05;
    private static final double FACING_RAD = Math.toRadians(10);
    private static final double LOOKING_COS = StrictMath.cos(Math.toRadians(15));
    private static final double SET_OFF_M = 0.1;
    private static final double INITIAL_M = 0.5;
    /** Further above or below a ring than this, somebody is on another level, or jumps over it. */
    private static final double LEVEL_M = 1;
    /** An arm span is about a person's height, of which the eyes are at 93 %. */
    private static final double SPREAD_PER_EYE_HEIGHT = 0.6 / 0.93;

    private final Trial trial;
    private final Target target;
    private final Line line;
    private final Vector3dc start;
    private final double shownS;
    private final double distanceBeforeM;
    private final int stopsBefore;
    private final Map<String, Double> values = new TreeMap<>();
    private final Offsets offsets = new Offsets();
    private final Vector3d head = new Vector3d();
    private final Vector3d one = new Vector3d();
    private final Vector3d other = new Vector3d();
    private final MutablePose gaze = new MutablePose();
    private double eyeHeightM;
    private int ticks;
    private int looking;
    private int spread;
    private boolean inside;
    private int exits;
    private int stayedTicks = -1;

    Approach(Trial trial, Target target) {
        this.trial = trial;
        this.target = target;
        start = new Vector3d(trial.body().groundPoint());
        line = Line.of(start, target);
        shownS = trial.clockS();
        distanceBeforeM = trial.distanceM();
        stopsBefore = trial.stops();
    }

    Target target() {
        return target;
    }

    Line line() {
        return line;
    }

    boolean isInside() {
        return inside;
    }

    /** How much of the stay is done, from 0 to 1. */
    double stayedShare() {
        return stayedTicks <= 0
                ? 0
                : Math.min(1, Ticks.seconds(stayedTicks) / target.rules().dwellS());
    }

    /** Whether the target counts now. */
    boolean step(InputFrame input) {
        BodyView body = trial.body();
        body.toWorld(input.position(Device.HEAD, head));
        watchWay(input, body);
        boolean wasInside = inside;
        inside = target.kind() == Target.Kind.TURN
                || (errorM() <= target.rules().radiusM()
                        && (target.kind() == Target.Kind.IN_AIR
                                || Math.abs(body.groundPoint().y()
                                                - target.place().y())
                                        <= Math.max(LEVEL_M, target.rules().radiusM())));
        exits += wasInside && !inside ? 1 : 0;
        boolean stays = inside
                && (!target.rules().still() || trial.meanSpeedMps() < STILL_MPS)
                && (Double.isNaN(target.faceYaw())
                        || Math.abs(Math.IEEEremainder(body.gazeYaw() - target.faceYaw(), 2 * Math.PI)) <= FACING_RAD);
        stayedTicks = stays ? stayedTicks + 1 : -1;
        if (stayedTicks == 0) {
            noteWay();
        }
        return stays && Ticks.seconds(stayedTicks) >= target.rules().dwellS() - 1e-9;
    }

    /** The values of the event that says that it was reached. */
    Map<String, Double> values() {
        double distanceM = Math.max(0, trial.distanceM() - distanceBeforeM);
        values.putAll(Map.of("target", (double) target.number(), "distance_m", distanceM, "stops", (double)
                (trial.stops() - stopsBefore)));
        if (target.kind() != Target.Kind.TURN) {
            values.putAll(Map.of("error_m", errorM(), "exits", (double) exits));
            if (distanceM >= SET_OFF_M) {
                values.put("efficiency", Math.min(1, fromStartM() / distanceM));
            }
        }
        return values;
    }

    private void watchWay(InputFrame input, BodyView body) {
        ticks++;
        Vector3dc at = body.groundPoint();
        offsets.add(line.offsetM(at));
        eyeHeightM = Math.max(
                eyeHeightM,
                input.position(Device.HEAD, one).y - body.underHead().y());
        spread += input.isTracked(Device.LEFT_HAND)
                        && input.isTracked(Device.RIGHT_HAND)
                        && input.position(Device.LEFT_HAND, one).distance(input.position(Device.RIGHT_HAND, other))
                                > SPREAD_PER_EYE_HEIGHT * eyeHeightM
                ? 1
                : 0;
        OpenWorld.Solid watched = target.lookAt();
        if (watched != null) {
            body.inWorld(input, Device.HEAD, gaze).orientation().transform(one.set(0, 0, -1));
            Target.middleOf(watched, trial.timeS(), other).sub(head).normalize();
            looking += one.dot(other) >= LOOKING_COS ? 1 : 0;
        }
        if (target.kind() == Target.Kind.TURN) {
            return;
        }
        if (fromStartM() >= SET_OFF_M && !values.containsKey("start_time_s")) {
            values.put("start_time_s", trial.clockS() - shownS);
        }
        if (body.distanceTo(start) >= INITIAL_M
                && line.corners().size() > 1
                && !values.containsKey("initial_angle_deg")) {
            Vector3dc wanted = line.corners().get(1);
            double angle = Rotations.yawOf(at.x() - start.x(), at.z() - start.z())
                    - Rotations.yawOf(wanted.x() - start.x(), wanted.z() - start.z());
            values.put("initial_angle_deg", Math.toDegrees(Math.IEEEremainder(angle, 2 * Math.PI)));
        }
    }

    /** What is measured over time ends where the stay begins, so that standing in the ring does not thin it out. */
    private void noteWay() {
        values.put("time_s", trial.clockS() - shownS);
        values.put("spread_share", (double) spread / ticks);
        if (target.lookAt() != null) {
            values.put("look_share", (double) looking / ticks);
        }
        if (target.kind() != Target.Kind.TURN) {
            values.putAll(offsets.values());
        }
    }

    private double errorM() {
        return target.kind() == Target.Kind.IN_AIR
                ? head.distance(target.place())
                : trial.body().distanceTo(target.place());
    }

    private double fromStartM() {
        return trial.technique().flies()
                ? trial.body().groundPoint().distance(start)
                : trial.body().distanceTo(start);
    }
}
