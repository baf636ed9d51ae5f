package org.stridelab.runtime.physics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.locomotion.Surface;

/** A course's solid surfaces as triangles. */
public final class CourseMesh {
    public static final double KERB_WIDTH_M = 0.3;

    private static final double CELL_M = 2;
    private static final double MAX_TURN_PER_CELL = Math.toRadians(8);

    private final Course course;
    private final Map<Surface, List<Vector3dc>> corners = new EnumMap<>(Surface.class);

    CourseMesh(Course course) {
        this.course = course;
        Road road = course.road();
        for (int i = 0; i < road.pieces().size(); i++) {
            if (!road.pieces().get(i).gap()) {
                addPiece(road.pieces().get(i), road.startOfPieceM(i));
            }
        }
        course.walls().forEach(this::addWall);
    }

    /** A wall is wider than anybody can get from the road, so that there is no way round. */
    public static double wallHalfWidthM(RoadPiece piece) {
        return piece.widthM() / 2 + KERB_WIDTH_M + 2;
    }

    /** Three corners for each triangle, by surface. */
    Map<Surface, List<Vector3dc>> corners() {
        return corners;
    }

    private void addPiece(RoadPiece piece, double startM) {
        int cells = cells(piece.lengthM(), piece.curvature());
        double edge = piece.widthM() / 2;
        for (int cell = 0; cell < cells; cell++) {
            RoadPoint from = course.road().pointAt(startM + piece.lengthM() * cell / cells);
            RoadPoint to = course.road().pointAt(startM + piece.lengthM() * (cell + 1) / cells);
            // Two halves, so that the centre line is exact where a bend also climbs.
            addTop(Surface.ROAD, from, to, -edge, 0, 0);
            addTop(Surface.ROAD, from, to, 0, edge, 0);
            if (course.kerbHeightM() > 0) {
                addTop(Surface.KERB, from, to, -edge - KERB_WIDTH_M, -edge, course.kerbHeightM());
                addTop(Surface.KERB, from, to, edge, edge + KERB_WIDTH_M, course.kerbHeightM());
            }
        }
    }

    private void addWall(Course.Wall wall) {
        RoadPiece piece = course.road().pieceAt(wall.alongM());
        double edge = wallHalfWidthM(piece);
        double height = wall.heightM();
        int cells = cells(wall.depthM(), piece.curvature());
        for (int cell = 0; cell <= cells; cell++) {
            RoadPoint at = course.road().pointAt(wall.alongM() + wall.depthM() * cell / cells);
            if (cell == 0 || cell == cells) {
                addQuad(
                        Surface.WALL,
                        corner(at, -edge, -3),
                        corner(at, edge, -3),
                        corner(at, edge, height),
                        corner(at, -edge, height));
            }
            if (cell < cells) {
                RoadPoint next = course.road().pointAt(wall.alongM() + wall.depthM() * (cell + 1) / cells);
                addTop(Surface.WALL, at, next, -edge, edge, height);
            }
        }
    }

    private void addTop(Surface surface, RoadPoint from, RoadPoint to, double left, double right, double above) {
        addQuad(
                surface,
                corner(from, left, above),
                corner(from, right, above),
                corner(to, right, above),
                corner(to, left, above));
    }

    private void addQuad(Surface surface, Vector3dc a, Vector3dc b, Vector3dc c, Vector3dc d) {
        corners.computeIfAbsent(surface, unused -> new ArrayList<>()).addAll(List.of(a, b, c, a, c, d));
    }

    private static int cells(double lengthM, double curvature) {
        return (int) Math.ceil(Math.max(lengthM / CELL_M, lengthM * Math.abs(curvature) / MAX_TURN_PER_CELL));
    }

    private static Vector3dc corner(RoadPoint centre, double rightM, double aboveM) {
        RoadPoint point = centre.toRight(rightM);
        return new Vector3d(point.x(), point.y() + aboveM, point.z());
    }
}
