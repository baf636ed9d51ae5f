package org.stridelab.runtime.worlds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Surface;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.physics.Capsule;

/** Where the rules let a teleport end. */
final class Landings {
    private static final double LEVEL_SLACK_M = 1;
    private static final double INTO_ZONE_M = 1;
    private static final double FROM_EDGES_M = 1;

    private final Course course;
    private final Technique.Hops hops;
    private final double leastUp;
    private final List<Landing> listed;
    private List<Landing> anchors;

    Landings(Course course, Technique.Hops hops) {
        this.course = course;
        this.hops = hops;
        leastUp = StrictMath.cos(Math.toRadians(hops.maxSlopeDeg())) - 1e-4;
        listed = hops.anchorSpacingM() == 0 ? List.of() : anchorsEvery(hops.anchorSpacingM());
        anchors = listed;
    }

    /** Adds a task's anchor, if there are anchors at all. */
    void offer(@Nullable Landing anchor) {
        anchors = anchor == null || listed.isEmpty()
                ? listed
                : Stream.concat(listed.stream(), Stream.of(anchor)).toList();
    }

    /** The nearest place beyond a line at which one can land. */
    double justPast(double lineM) {
        for (int i = 0; !hops.anywhere() && i < anchors.size(); i++) {
            if (anchors.get(i).alongM() > lineM) {
                return anchors.get(i).alongM();
            }
        }
        return lineM + Course.PAST_BANNER_M;
    }

    List<Landing> anchors() {
        return anchors;
    }

    @Nullable
    Landing at(Contact contact, RoadPlace here, Vector3dc feet, double limitM) {
        RoadPlace place =
                contact.normal().y() < leastUp ? null : Corridor.follow(course.road(), here, feet, contact.point());
        if (place == null) {
            return null;
        }
        RoadPoint centre = course.road().pointAt(place.alongM());
        // A road that passes over or under this one is further on, or further back.
        if (contact.surface() != Surface.WALL && Math.abs(contact.point().y() - centre.y()) > LEVEL_SLACK_M) {
            return null;
        }

        Landing anchor = nearestAnchor(contact.point(), place.alongM(), limitM);
        if (anchor != null || !hops.anywhere()) {
            return anchor;
        }
        return place.alongM() <= limitM
                ? new Landing(contact.point(), contact.normal(), centre.yaw(), place.alongM())
                : heldAt(limitM, place, here, feet);
    }

    /** A pointer that goes past the limit lands at it. */
    private @Nullable Landing heldAt(double limitM, RoadPlace aimed, RoadPlace here, Vector3dc feet) {
        double edgeM = Math.max(0, course.road().pieceAt(limitM).widthM() / 2 - Capsule.RADIUS_M);
        Landing held = onRoad(new Course.TeleportAnchor(limitM, Math.max(-edgeM, Math.min(edgeM, aimed.rightM())), 0));

        return hasWallBetween(limitM, limitM) || Corridor.follow(course.road(), here, feet, held.point()) == null
                ? null
                : held;
    }

    private @Nullable Landing nearestAnchor(Vector3dc point, double alongM, double limitM) {
        Landing nearest = null;
        double leastM = hops.anchorRadiusM();
        for (Landing anchor : anchors) {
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

    /** In the road's order. Whatever a course lists, the start, every docking zone and the finish get one, or nobody could get through. */
    private List<Landing> anchorsEvery(double spacingM) {
        double firstM = course.banners().get(0).alongM() + Course.PAST_BANNER_M;
        double finishM = course.banners().get(course.stages()).alongM();
        List<Course.TeleportAnchor> anchors = new ArrayList<>(course.teleportAnchors());
        for (double alongM = firstM; course.teleportAnchors().isEmpty() && alongM < finishM; alongM += spacingM) {
            if (isClear(alongM)) {
                anchors.add(new Course.TeleportAnchor(alongM, 0, 0));
            }
        }
        for (Course.DockingZone zone : course.dockingZones()) {
            addIfNone(
                    anchors,
                    zone.alongM(),
                    course.banners().get(zone.stage()).alongM() - Course.BEFORE_BANNER_M,
                    INTO_ZONE_M);
        }
        double startM = course.banners().get(0).alongM();
        addIfNone(anchors, startM, startM + 1, Course.PAST_BANNER_M);
        addIfNone(anchors, finishM, finishM + spacingM, Course.PAST_BANNER_M);
        return anchors.stream()
                .sorted(Comparator.comparingDouble(Course.TeleportAnchor::alongM))
                .map(this::onRoad)
                .toList();
    }

    private Landing onRoad(Course.TeleportAnchor anchor) {
        RoadPoint at = course.road().pointAt(anchor.alongM()).toRight(anchor.rightM());
        RoadPiece piece = course.road().pieceAt(anchor.alongM());
        Vector3d up = Rotations.yaw(at.yaw()).transform(new Vector3d(0, piece.lengthM(), piece.riseM()).normalize());
        return new Landing(
                new Vector3d(at.x(), at.y(), at.z()), up, at.yaw() + Math.toRadians(anchor.turnDeg()), anchor.alongM());
    }

    private static void addIfNone(List<Course.TeleportAnchor> anchors, double fromM, double toM, double intoM) {
        if (anchors.stream().noneMatch(anchor -> anchor.alongM() > fromM + 0.1 && anchor.alongM() <= toM)) {
            anchors.add(new Course.TeleportAnchor(fromM + intoM, 0, 0));
        }
    }

    private boolean isClear(double alongM) {
        return DoubleStream.of(-FROM_EDGES_M, 0, FROM_EDGES_M)
                        .noneMatch(offM -> course.road().pieceAt(alongM + offM).gap())
                && course.walls().stream()
                        .noneMatch(wall -> alongM > wall.alongM() - FROM_EDGES_M
                                && alongM < wall.alongM() + wall.depthM() + FROM_EDGES_M);
    }
}
