package org.stridelab.runtime.parkour;

import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.docking.Graspable;
import org.stridelab.runtime.docking.Workplace;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.physics.Capsule;
import org.stridelab.runtime.physics.Contact;

/** Answers the providers' questions from a course and the state of its run. */
final class CourseSurroundings implements Surroundings {
    private static final double GRIP_REACH_M = 0.15;
    private static final double NEAR_THING_M = 0.3;
    private static final double ONTO_TOP_M = 0.4;

    private final Parkour parkour;
    private final Course course;
    private final BodyView body;
    private final Capsule capsule;
    private final EventLog log;
    private final Landings landings;
    private final Vector3d nearest = new Vector3d();

    CourseSurroundings(Parkour parkour, Settings settings, BodyView body, Capsule capsule, EventLog log) {
        this.parkour = parkour;
        this.body = body;
        this.capsule = capsule;
        this.log = log;
        course = parkour.course();
        landings = new Landings(course, settings);
    }

    @Override
    public boolean isHolding(Device hand) {
        Workplace workplace = parkour.workplace();
        return workplace != null && workplace.heldBy(hand) != null;
    }

    @Override
    public boolean isNearThing(Vector3dc hand) {
        Workplace workplace = parkour.workplace();
        List<? extends Graspable> things = workplace == null ? List.of() : workplace.things();
        for (int i = 0; i < things.size(); i++) {
            if (things.get(i).moveToNearest(nearest.set(hand)).distance(hand) < NEAR_THING_M) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isClockRunning() {
        return parkour.stage() > 0;
    }

    @Override
    public boolean isDocking() {
        DockingView docking = parkour.docking().orElse(null);
        return docking != null
                && docking.phase() != DockingView.Phase.AHEAD
                && docking.phase() != DockingView.Phase.FINISHED
                && parkour.place().alongM() >= docking.zoneAlongM() - 1;
    }

    @Override
    public double bendSpeedMps(double sidewaysMps2, double brakingMps2) {
        Road road = course.road();
        double hereM = parkour.place().alongM();
        double leastSquared = Double.POSITIVE_INFINITY;
        for (int index = 0; index < road.pieces().size(); index++) {
            RoadPiece piece = road.pieces().get(index);
            double toEndM = road.startOfPieceM(index) + piece.lengthM() - hereM;
            toEndM -= road.isLoop() ? Math.floor(toEndM / road.lengthM()) * road.lengthM() : 0;
            if (piece.curvature() != 0 && toEndM > 0) {
                leastSquared = Math.min(
                        leastSquared,
                        sidewaysMps2 / Math.abs(piece.curvature())
                                + 2 * brakingMps2 * Math.max(0, toEndM - piece.lengthM()));
            }
        }
        return Math.sqrt(leastSquared);
    }

    @Override
    public @Nullable Contact trace(Vector3dc from, Vector3dc to) {
        return capsule.trace(from, to);
    }

    @Override
    public @Nullable Landing landingAt(Contact contact) {
        return landings.at(contact, parkour, body.groundPoint());
    }

    @Override
    public double shareBeforeBanner(Landing landing) {
        double hereM = parkour.place().alongM();
        double bannerM = course.banners().get(parkour.stage()).alongM();
        return landing.alongM() > bannerM && bannerM > hereM ? (bannerM - hereM) / (landing.alongM() - hereM) : 1;
    }

    @Override
    public List<Landing> anchors() {
        return landings.anchors();
    }

    @Override
    public @Nullable Hold holdAt(Vector3dc hand) {
        RoadPlace place = course.road()
                .locate(hand.x(), hand.z(), parkour.place().alongM(), 2 + 4 * hand.distance(body.groundPoint()));
        double reachM = GRIP_REACH_M * body.scale();
        for (Course.Wall wall : course.walls()) {
            double intoM = place.alongM() - wall.alongM();
            if (intoM >= -reachM && intoM <= wall.depthM() + reachM) {
                double marginM = Math.min(ONTO_TOP_M, wall.depthM() / 2);
                RoadPoint foot = course.road()
                        .pointAt(wall.alongM() + Math.max(marginM, Math.min(wall.depthM() - marginM, intoM)))
                        .toRight(parkour.place().rightM());
                if (hand.y() <= foot.y() + wall.heightM() + reachM) {
                    return new Hold(foot.yaw(), new Vector3d(foot.x(), foot.y() + wall.heightM(), foot.z()));
                }
            }
        }
        return null;
    }

    @Override
    public void note(String type, String cause, Map<String, Double> values) {
        log.add(type, cause, values);
    }
}
