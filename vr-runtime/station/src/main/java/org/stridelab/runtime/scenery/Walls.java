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
        Blocks.addFace(builder, BRICK, BLOCK_M, section(at, edge, top).toArray(Vector3fc[]::new));
    }
}
