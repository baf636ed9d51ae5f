package org.stridelab.runtime.scenery;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.Point;
import org.stridelab.runtime.physics.CourseMesh;

/**
 * A piece of something built, which the land must come up to but stay under.
 *
 * @param overWater whether a pond lies below it, as under a gap or a narrow bridge
 */
record Footing(RoadPoint centre, double halfWidthM, boolean overWater) {
    private static final double SPACING_M = 1.5;
    private static final double WIDEST_BRIDGE_M = 4;

    static List<Footing> of(Road road) {
        List<Footing> footings = new ArrayList<>();
        for (int index = 0; index < road.pieces().size(); index++) {
            RoadPiece piece = road.pieces().get(index);
            int steps = (int) Math.ceil(piece.lengthM() / SPACING_M);
            for (int step = 0; step <= steps; step++) {
                footings.add(new Footing(
                        road.pointAt(road.startOfPieceM(index) + piece.lengthM() * step / steps),
                        piece.widthM() / 2 + CourseMesh.KERB_WIDTH_M,
                        piece.gap() || piece.widthM() < WIDEST_BRIDGE_M));
            }
        }
        return footings;
    }

    /** An open world stands in a lake, so that its edge looks like the drop that it is. */
    static List<Footing> of(OpenWorld world) {
        List<Point> points = new ArrayList<>(world.floor().corners());
        world.solids().forEach(solid -> points.addAll(solid.volume().outline()));
        world.solids()
                .forEach(solid -> solid.path().stops().forEach(stop -> points.add(new Point(stop.x(), stop.z()))));
        points.add(new Point(world.start().x(), world.start().z()));
        DoubleSummaryStatistics xs = points.stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics zs = points.stream().mapToDouble(Point::z).summaryStatistics();
        double widthM = xs.getMax() - xs.getMin();
        double depthM = zs.getMax() - zs.getMin();
        double spacingM = Math.max(4, Math.max(widthM, depthM) / 20);
        int columns = 1 + (int) (widthM / spacingM);
        int rows = 1 + (int) (depthM / spacingM);
        return IntStream.range(0, columns * rows)
                .mapToObj(i -> new RoadPoint(
                        xs.getMin() + widthM * (i % columns + 0.5) / columns,
                        world.lowestY(),
                        zs.getMin() + depthM * (Math.floorDiv(i, columns) + 0.5) / rows,
                        0))
                .map(centre -> new Footing(centre, 0.71 * spacingM, true))
                .toList();
    }

    /** How far a point is beyond its edge; negative within it. */
    double clearanceM(double x, double z) {
        return Vector2d.length(x - centre.x(), z - centre.z()) - halfWidthM;
    }
}
