package org.stridelab.runtime.parkour;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.physics.Capsule;
import org.stridelab.runtime.physics.Contact;
import org.stridelab.runtime.physics.Surface;

/** Where the rules let a teleport end. */
final class Landings {
    private static final double LEVEL_SLACK_M = 1;

    private final Course course;
    private final boolean anywhere;
    private final boolean docksFirst;
    private final double anchorRadiusM;
    private final double leastUp;
    private final List<Surroundings.Landing> anchors;
    private final double startLimitM;

    Landings(Course course, Settings settings) {
        this.course = course;
        String targets = settings.choice("teleport.targets");
        anywhere = !targets.equals("anchors");
        docksFirst = settings.flag("docking.required") && settings.integer("docking.count") > 0;
        anchorRadiusM = settings.number("teleport.anchorRadiusM");
        leastUp = StrictMath.cos(Math.toRadians(settings.number("teleport.maxSlopeDeg"))) - 1e-4;
        anchors = targets.equals("area") ? List.of() : Anchors.of(course, settings.number("teleport.anchorSpacingM"));
        double startM = course.banners().get(0).alongM();
        startLimitM = anywhere
                ? startM + Parkour.PAST_CHECKPOINT_M
                : anchors.stream()
                        .mapToDouble(Surroundings.Landing::alongM)
                        .filter(alongM -> alongM > startM)
                        .findFirst()
                        .orElseThrow();
    }

    List<Surroundings.Landing> anchors() {
        return anchors;
    }

    Surroundings.@Nullable Landing at(Contact contact, ParkourView parkour, Vector3dc feet) {
        RoadPlace place = contact.normal().y() < leastUp
                ? null
                : Corridor.follow(course.road(), parkour.place(), feet, contact.point());
        if (place == null) {
            return null;
        }
        RoadPoint centre = course.road().pointAt(place.alongM());
        // A road that passes over or under this one is further on, or further back.
        if (contact.surface() != Surface.WALL && Math.abs(contact.point().y() - centre.y()) > LEVEL_SLACK_M) {
            return null;
        }
        double limitM = limitM(parkour);
        Surroundings.Landing anchor = nearestAnchor(contact.point(), place.alongM(), limitM);
        if (anchor != null || !anywhere) {
            return anchor;
        }
        return place.alongM() <= limitM
                ? new Surroundings.Landing(contact.point(), contact.normal(), centre.yaw(), place.alongM())
                : heldAt(limitM, place, parkour, feet);
    }

    /** A pointer that goes past the limit lands at it. */
    private Surroundings.@Nullable Landing heldAt(double limitM, RoadPlace aimed, ParkourView parkour, Vector3dc feet) {
        double edgeM = Math.max(0, course.road().pieceAt(limitM).widthM() / 2 - Capsule.RADIUS_M);
        Surroundings.Landing held = Anchors.onRoad(
                course.road(), new Course.TeleportAnchor(limitM, Math.max(-edgeM, Math.min(edgeM, aimed.rightM())), 0));

        return hasWallBetween(limitM, limitM)
                        || Corridor.follow(course.road(), parkour.place(), feet, held.point()) == null
                ? null
                : held;
    }

    private Surroundings.@Nullable Landing nearestAnchor(Vector3dc point, double alongM, double limitM) {
        Surroundings.Landing nearest = null;
        double leastM = anchorRadiusM;
        for (Surroundings.Landing anchor : anchors) {
            if (anchor.alongM() <= limitM
                    && anchor.point().distance(point) <= leastM
                    && !hasWallBetween(alongM, anchor.alongM())) {
                nearest = anchor;
                leastM = anchor.point().distance(point);
            }
        }
        return nearest;
    }

    private boolean hasWallBetween(double oneM, double otherM) {
        for (int i = 0; i < course.walls().size(); i++) {
            Course.Wall wall = course.walls().get(i);
            if (Math.max(oneM, otherM) >= wall.alongM() && Math.min(oneM, otherM) <= wall.alongM() + wall.depthM()) {
                return true;
            }
        }
        return false;
    }

    /** The clock starts at the line for everybody, and a later stage's banner is closed before that stage has begun. */
    private double limitM(ParkourView parkour) {
        if (parkour.stage() == 0) {
            return startLimitM;
        }
        for (Course.DockingZone zone : course.dockingZones()) {
            if (zone.stage() == parkour.stage()
                    ? parkour.isBannerClosed()
                    : docksFirst && zone.stage() > parkour.stage()) {
                return course.banners().get(zone.stage()).alongM() - Parkour.DOCKING_ROOM_M;
            }
        }
        return Double.POSITIVE_INFINITY;
    }
}
