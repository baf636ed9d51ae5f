package org.stridelab.runtime.scenery;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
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

    /** How far a point is beyond its edge; negative within it. */
    double clearanceM(double x, double z) {
        return Vector2d.length(x - centre.x(), z - centre.z()) - halfWidthM;
    }
}
