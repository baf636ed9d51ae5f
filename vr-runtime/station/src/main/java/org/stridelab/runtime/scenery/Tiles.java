package org.stridelab.runtime.scenery;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Sorts what is built into squares of the map. */
final class Tiles {
    static final int SIZE_M = 96;

    record Cell(int column, int row) {
        static Cell at(double x, double z, int sizeM) {
            return new Cell((int) Math.floor(x / sizeM), (int) Math.floor(z / sizeM));
        }
    }

    private final Map<Cell, ShapeBuilder> builders = new LinkedHashMap<>();

    /** The builder for things at a point, placed at the world's origin. */
    ShapeBuilder near(double x, double z) {
        ShapeBuilder builder = builders.computeIfAbsent(Cell.at(x, z, SIZE_M), unused -> new ShapeBuilder());
        builder.place();
        return builder;
    }

    /** The same, placed at a point of the road and facing along it. */
    ShapeBuilder on(RoadPoint point) {
        ShapeBuilder builder = near(point.x(), point.z());
        Props.standOn(point, builder.place());
        return builder;
    }

    List<Shape> build() {
        return builders.values().stream().map(ShapeBuilder::build).toList();
    }
}
