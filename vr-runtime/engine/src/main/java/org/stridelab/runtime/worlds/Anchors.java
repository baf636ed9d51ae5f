package org.stridelab.runtime.worlds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Landing;

/** A course's teleport anchors. Whatever it lists, the start, every docking zone and the finish get one, or nobody could get through. */
final class Anchors {
    private static final double INTO_ZONE_M = 1;
    private static final double FROM_EDGES_M = 1;

    private Anchors() {}

    /** In the road's order. */
    static List<Landing> of(Course course, double spacingM) {
        double firstM = course.banners().get(0).alongM() + Course.PAST_BANNER_M;
        double finishM = course.banners().get(course.stages()).alongM();
        List<Course.TeleportAnchor> anchors = new ArrayList<>(course.teleportAnchors());
        for (double alongM = firstM; course.teleportAnchors().isEmpty() && alongM < finishM; alongM += spacingM) {
            if (isClear(course, alongM)) {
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
                .map(anchor -> onRoad(course.road(), anchor))
                .toList();
    }

    static Landing onRoad(Road road, Course.TeleportAnchor anchor) {
        RoadPoint at = road.pointAt(anchor.alongM()).toRight(anchor.rightM());
        RoadPiece piece = road.pieceAt(anchor.alongM());
        Vector3d up = Rotations.yaw(at.yaw()).transform(new Vector3d(0, piece.lengthM(), piece.riseM()).normalize());
        return new Landing(
                new Vector3d(at.x(), at.y(), at.z()), up, at.yaw() + Math.toRadians(anchor.turnDeg()), anchor.alongM());
    }

    private static void addIfNone(List<Course.TeleportAnchor> anchors, double fromM, double toM, double intoM) {
        if (anchors.stream().noneMatch(anchor -> anchor.alongM() > fromM + 0.1 && anchor.alongM() <= toM)) {
            anchors.add(new Course.TeleportAnchor(fromM + intoM, 0, 0));
        }
    }

    private static boolean isClear(Course course, double alongM) {
        return DoubleStream.of(-FROM_EDGES_M, 0, FROM_EDGES_M)
                        .noneMatch(offM -> course.road().pieceAt(alongM + offM).gap())
                && course.walls().stream()
                        .noneMatch(wall -> alongM > wall.alongM() - FROM_EDGES_M
                                && alongM < wall.alongM() + wall.depthM() + FROM_EDGES_M);
    }
}
