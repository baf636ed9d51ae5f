package org.stridelab.runtime.scenery;

import java.util.List;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.physics.CourseMesh;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The walls across the road, as courses of blocks. They are as wide as the ones that the body meets. */
final class Walls {
    private static final int BRICK = 0xD9825B;
    private static final double BLOCK_M = 1.4;
    private static final double FOOT_M = -3;

    private Walls() {}

    static void add(Course course, Course.Wall wall, Tiles tiles) {
        Road road = course.road();
        RoadPoint front = road.pointAt(wall.alongM());
        double edge = CourseMesh.wallHalfWidthM(road.pieceAt(wall.alongM()));
        double top = wall.heightM();
        ShapeBuilder builder = tiles.near(front.x(), front.z());
        addFace(builder, front, edge, top);
        addFace(builder, road.pointAt(wall.alongM() + wall.depthM()), -edge, top);
        int cells = (int) Math.ceil(wall.depthM());
        for (int cell = 0; cell < cells; cell++) {
            List<Vector3fc> near = section(road.pointAt(wall.alongM() + wall.depthM() * cell / cells), edge, top);
            List<Vector3fc> far = section(road.pointAt(wall.alongM() + wall.depthM() * (cell + 1) / cells), edge, top);
            builder.colour(Colours.shade(BRICK, cell % 2 == 0 ? 0.2 : 0.12)).band(far, near);
        }
    }

    private static List<Vector3fc> section(RoadPoint at, double edge, double top) {
        return List.of(
                Roadway.at(at, -edge, FOOT_M),
                Roadway.at(at, edge, FOOT_M),
                Roadway.at(at, edge, top),
                Roadway.at(at, -edge, top));
    }

    /** Seen from behind if {@code edge} is negative. */
    private static void addFace(ShapeBuilder builder, RoadPoint at, double edge, double top) {
        int rows = (int) Math.ceil((top - FOOT_M) / (BLOCK_M / 2));
        int blocks = (int) Math.ceil(2 * Math.abs(edge) / BLOCK_M);
        for (int row = 0; row < rows; row++) {
            double low = FOOT_M + (top - FOOT_M) * row / rows;
            double high = FOOT_M + (top - FOOT_M) * (row + 1) / rows;
            for (int block = 0; block <= blocks; block++) {
                double left = edge * (2 * Math.max(0, block - row % 2 * 0.5) / blocks - 1);
                double right = edge * (2 * Math.min(blocks, block + 1 - row % 2 * 0.5) / blocks - 1);
                builder.colour(Colours.shade(BRICK, (Noise.at(block, row) - 0.45) * 0.35))
                        .quad(
                                Roadway.at(at, left, low),
                                Roadway.at(at, right, low),
                                Roadway.at(at, right, high),
                                Roadway.at(at, left, high));
            }
        }
    }
}
