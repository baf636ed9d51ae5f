package org.stridelab.runtime.tasks.reach;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.RouteFollower;
import org.stridelab.runtime.task.Trial;

/** How a simulated participant goes to targets. They stop off centre, weave about a line that they are to follow, and watch what they are to. */
final class Reaching extends RouteFollower {
    private record Planted(double stopSdM, double weaveM) {}

    private static final double WEAVE_PERIOD_S = 2;
    private static final double MAX_SIDESTEP_M = 1;

    private final Reach reach;
    private final Person person;
    private final Trial trial;
    private final Planted planted;
    private final Vector3d watched = new Vector3d();
    private @Nullable Approach doing;
    private double setOffS;
    private double weaveM;

    Reaching(Reach reach, Person person, Trial trial) {
        super(person, trial.world());
        this.trial = trial;
        planted = trial.settings().as("planted.reach", Planted.class);
        this.reach = reach;
        this.person = person;
    }

    @Override
    public void think(boolean travelling, double nowS) {
        Approach approach = reach.approach();
        if (approach != null && !approach.equals(doing)) {
            doing = approach;
            setOffS = nowS;
            goTo(approach.target().kind() == Target.Kind.TURN ? List.of() : placesFor(approach.target()));
        }
        weaveM = planted.weaveM() * StrictMath.sin(2 * Math.PI * (nowS - setOffS) / WEAVE_PERIOD_S);
        super.think(travelling, nowS);
    }

    @Override
    public double facingYaw() {
        return doing != null && hasArrived() ? doing.target().faceYaw() : super.facingYaw();
    }

    @Override
    public @Nullable Vector3dc watches() {
        OpenWorld.Solid solid =
                doing == null || (hasArrived() && !Double.isNaN(doing.target().faceYaw()))
                        ? null
                        : doing.target().lookAt();
        return solid == null ? null : Target.middleOf(solid, trial.timeS(), watched);
    }

    @Override
    public @Nullable Vector3dc stepTo() {
        Vector3dc at = person.body().groundPoint();
        int end = doing == null
                        || hasArrived()
                        || isOnDetour()
                        || !doing.target().rules().showsLine()
                ? 0
                : doing.line().stretchAt(at);
        if (doing == null || end == 0 || Math.abs(doing.line().offsetM(at)) > MAX_SIDESTEP_M) {
            return super.stepTo();
        }
        Line line = doing.line();
        Vector3d along = line.corners().get(end).sub(line.corners().get(end - 1), new Vector3d());
        return along.set(-along.z, 0, along.x)
                .normalize()
                .mul(weaveM - line.offsetM(at))
                .add(at);
    }

    private List<Vector3dc> placesFor(Target target) {
        Vector3d error = new Vector3d(
                person.random().spread(planted.stopSdM()), 0, person.random().spread(planted.stopSdM()));
        // Whoever stood outside a small ring would see it, and step in.
        error.mul(Math.min(1, 0.9 * target.rules().radiusM() / error.length()));
        List<Vector3dc> places = new ArrayList<>(target.via());
        places.add(error.add(target.place()));
        double belowM = target.kind() == Target.Kind.IN_AIR ? person.traits().eyeHeightM() : 0;
        return places.stream()
                .<Vector3dc>map(place -> place.sub(0, belowM, 0, new Vector3d()))
                .toList();
    }
}
