package org.stridelab.runtime.behaviour;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Landing;

/** Takes a simulated participant to places in any world, with any technique. They take the last half metre by a real step. */
public class RouteFollower implements TaskBehaviour {
    private static final double STEP_M = 0.5;
    private static final double LONG_STEP_M = 1.3;
    private static final double CORNER_M = 0.25;
    /** Further off course than this, they stop and turn. */
    private static final double ASTRAY_RAD = 0.6;

    private static final double STUCK_S = 4;

    private final Person person;
    private final World world;
    private final Deque<Vector3dc> places = new ArrayDeque<>();
    private final Deque<Vector3dc> corners = new ArrayDeque<>();
    private final Vector3d from = new Vector3d();
    private final Vector3d lastAt = new Vector3d();
    private final Vector3d progressAt = new Vector3d();
    private final Vector3d hop = new Vector3d();
    private boolean arrived = true;
    private boolean turning;
    private boolean detour;
    private double wantedYaw = Double.NaN;
    private double effort = 0.6;
    private double lastS;
    private double progressS;

    public RouteFollower(Person person, World world) {
        this.person = person;
        this.world = world;
    }

    /** Sets off for these places in turn, which are for the feet. They come to a stand at the last. */
    public final void goTo(List<Vector3dc> newPlaces) {
        places.clear();
        places.addAll(newPlaces);
        arrived = places.isEmpty();
        detour = false;
        plan();
    }

    public final boolean hasArrived() {
        return arrived;
    }

    /** Whether they have left the straight way to get round something. */
    public final boolean isOnDetour() {
        return detour;
    }

    @Override
    public void think(boolean travelling, double nowS) {
        double dt = Math.min(0.1, nowS - lastS);
        lastS = nowS;
        Vector3dc at = person.body().groundPoint();
        if (arrived || at.distance(progressAt) > STEP_M) {
            progressAt.set(at);
            progressS = nowS;
        }
        // After a teleport that fell a little short, they step rather than aim again.
        arrived |= at.distance(lastAt) > STEP_M
                && places.size() == 1
                && corners.size() == 1
                && at.distance(places.element()) < LONG_STEP_M;
        if (at.distance(lastAt) > STEP_M || nowS - progressS > STUCK_S) {
            progressS = nowS;
            passPlaceWithin(2 * STEP_M);
            plan();
        }
        lastAt.set(at);
        passPlaceWithin(CORNER_M);
        if (corners.size() > 1
                && at.sub(corners.element(), new Vector3d())
                                .dot(from.sub(corners.element(), new Vector3d()).normalize())
                        < CORNER_M) {
            from.set(corners.remove());
        }
        if (!corners.isEmpty()) {
            steer(corners.element(), dt);
        }
    }

    @Override
    public boolean wantsToStand() {
        return arrived || turning;
    }

    @Override
    public double wantedYaw() {
        return wantedYaw;
    }

    @Override
    public double facingYaw() {
        return arrived ? Double.NaN : wantedYaw;
    }

    @Override
    public double effort() {
        return effort;
    }

    @Override
    public double wantedRiseM() {
        Vector3dc corner = corners.peek();
        return corner == null
                ? 0
                : 3
                        * StrictMath.atan2(
                                corner.y() - person.body().groundPoint().y(),
                                person.body().distanceTo(corner));
    }

    @Override
    public @Nullable Vector3dc stepTo() {
        return arrived ? places.peek() : null;
    }

    @Override
    public @Nullable Vector3dc nextHop(double hopM, List<Landing> anchors, boolean firstTry) {
        // Places on the way are no anchors.
        if (!anchors.isEmpty() && places.size() > 1) {
            goTo(List.of(places.getLast()));
        }
        Vector3dc at = person.body().groundPoint();
        Vector3dc corner = corners.isEmpty() ? at : corners.element();
        at.lerp(corner, Math.min(1, hopM / at.distance(corner)), hop);
        double groundY = world.groundY(hop.x, hop.y, hop.z);
        hop.y = Double.isFinite(groundY) ? groundY : hop.y;
        anchors.stream()
                .map(Landing::point)
                .filter(anchor -> anchor.distance(corner) < at.distance(corner) - CORNER_M)
                .min(Comparator.comparingDouble(hop::distance))
                .ifPresent(hop::set);
        return hop;
    }

    @Override
    public boolean leadsOn(Landing landing) {
        return landing.point().distance(hop) < 0.7 * person.body().groundPoint().distance(hop);
    }

    /** Whether they would rather go round a place, although they could stand there. */
    protected boolean avoids(Vector3dc place) {
        return false;
    }

    private void plan() {
        from.set(person.body().groundPoint());
        lastAt.set(from);
        corners.clear();
        if (!places.isEmpty()) {
            corners.addAll(Routes.between(world, this::avoids, new Vector3d(from), places.element()));
        }
        detour |= corners.size() > 1;
        while (corners.size() > 1 && from.distance(corners.element()) < CORNER_M) {
            corners.remove();
        }
    }

    private void passPlaceWithin(double distanceM) {
        Vector3dc at = person.body().groundPoint();
        while (places.size() > 1
                && corners.size() == 1
                && (at.distance(places.element()) < distanceM
                        || at.sub(places.element(), new Vector3d()).dot(from.sub(places.element(), new Vector3d()))
                                < 0)) {
            places.remove();
            plan();
        }
    }

    /** They aim a little ahead on the straight way to the corner, and slow down for it. */
    private void steer(Vector3dc corner, double dt) {
        BodyView body = person.body();
        Vector3dc at = body.groundPoint();
        double leftM = at.distance(corner);
        double speed = body.speedMps();
        if (corners.size() == 1 && places.size() == 1) {
            arrived = leftM
                    < (arrived ? LONG_STEP_M : STEP_M)
                            + speed * speed / (2 * person.technique().brakingMps2());
        }
        Vector3d aim = corner.lerp(
                from,
                Math.max(0, Math.min(1, (leftM - 1 - speed / 2) / (from.distance(corner) + 1e-9))),
                new Vector3d());
        // To fly straight up or down, any heading will do.
        boolean upright = body.distanceTo(aim) < CORNER_M && Math.abs(corner.y() - at.y()) > CORNER_M;
        wantedYaw = upright ? body.gazeYaw() : Rotations.yawOf(aim.x - at.x(), aim.z - at.z());
        turning = person.technique().steersByTurning()
                && person.watched() == null
                && Math.abs(Math.IEEEremainder(wantedYaw - body.gazeYaw(), 2 * Math.PI))
                        > (turning ? ASTRAY_RAD / 3 : ASTRAY_RAD);
        effort = wantsToStand() ? 0.5 : Math.max(0.25, Math.min(1, effort + 0.5 * (0.7 + leftM - speed) * dt));
    }
}
