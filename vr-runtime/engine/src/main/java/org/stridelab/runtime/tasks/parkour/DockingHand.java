package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.stridelab.runtime.behaviour.SeededRandom;
import org.stridelab.runtime.behaviour.Traits;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.locomotion.BodyView;

/** The hand that docks: a series of smooth reaches, each planned from what the participant sees when it begins. */
final class DockingHand {
    /** A movement whose goal, in tracking space, is chosen at its start. */
    private record Reach(double durationS, boolean gripping, Supplier<Pose> goal) {}

    private final Traits traits;
    private final SeededRandom random;
    private final BodyView body;
    private final Deque<Reach> plan = new ArrayDeque<>();
    private Pose from;
    private Pose to;
    private Pose pose;
    private double startedS;
    private double durationS;
    private boolean gripping;

    DockingHand(Traits traits, SeededRandom random, BodyView body, Pose start) {
        this.traits = traits;
        this.random = random;
        this.body = body;
        from = start;
        to = start;
        pose = start;
    }

    Pose pose() {
        return pose;
    }

    boolean isGripping() {
        return gripping;
    }

    void step(double nowS, DockingTask task, Pose rest) {
        if (nowS >= startedS + durationS) {
            pose = to;
            if (plan.isEmpty()) {
                planFor(task, rest);
            }
            Reach reach = plan.removeFirst();
            from = pose;
            to = reach.goal().get();
            startedS = nowS;
            durationS = reach.durationS() * traits.handPace() * (1 + random.spread(0.15));
            gripping = reach.gripping();
        }
        // The minimum-jerk profile, which human reaches follow closely.
        double t = (nowS - startedS) / durationS;
        double share = t * t * t * (10 - 15 * t + 6 * t * t);
        pose = from.toward(to, share);
    }

    private void planFor(DockingTask task, Pose rest) {
        if (task.phase() == DockingTask.Phase.RUNNING) {
            plan.add(new Reach(0.55, false, () -> at(task.shape().position(), rest)));
            plan.add(new Reach(0.15, true, () -> pose));
            plan.add(new Reach(0.95, true, () -> carrying(task, 4)));
            plan.add(new Reach(0.6, true, () -> carrying(task, 1)));
            plan.add(new Reach(0.15, false, () -> pose));
            plan.add(new Reach(0.6, false, () -> at(task.doneButton(), rest)));
        } else if (task.phase() == DockingTask.Phase.READY) {
            plan.add(new Reach(traits.reactionS(), false, () -> rest));
            plan.add(new Reach(0.6, false, () -> at(task.startButton(), rest)));
        } else {
            plan.add(new Reach(pose.position().distance(rest.position()) > 0.05 ? 0.7 : 0.1, false, () -> rest));
        }
    }

    private Pose at(Vector3dc inWorld, Pose rest) {
        return new Pose(body.rig().inverse().transform(inWorld).add(random.offset(0.01)), rest.orientation());
    }

    /** Where the hand must go for the T to lie on its target, give or take the participant's error. */
    private Pose carrying(DockingTask task, double roughness) {
        double errorM = traits.handNoiseM() * roughness;
        Pose laid = task.target().times(new Pose(random.offset(errorM), random.tilt(errorM * 6)));
        Pose rig = body.rig();
        return rig.inverse()
                .times(laid)
                .times(task.shape().inverse())
                .times(rig)
                .times(pose);
    }
}
