package org.stridelab.runtime.scenery;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3fc;
import org.stridelab.protocols.world.Floor;
import org.stridelab.protocols.world.Point;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;

/** An open world's floor as it is seen: slabs of slightly different shades, which let the eye see the ground pass. */
final class Paving {
    private static final int STONE = 0xCFCABD;
    private static final double MAX_SLABS_ACROSS = 200;
    private static final double SIDE_M = 3.5;

    private Paving() {}

    static void add(Floor floor, Tiles tiles) {
        double acrossM = floor.corners().stream()
                .mapToDouble(corner -> corner.distanceM(floor.corner(0)))
                .max()
                .orElse(0);
        double slabM = Math.ceil(acrossM / MAX_SLABS_ACROSS);
        List<Point> corners = floor.triangles();
        for (int first = 0; first < corners.size(); first += 3) {
            cut(
                    corners.subList(first, first + 3),
                    Point::x,
                    slabM,
                    (column, strip) -> cut(strip, Point::z, slabM, (row, slab) -> addSlab(tiles, slab, column, row)));
        }
        for (int i = 0; i < floor.corners().size(); i++) {
            Point from = floor.corner(i);
            Point to = floor.corner(i + 1);
            Blocks.addFace(
                    tiles.near(from.x(), from.z()),
                    0xB9B2A2,
                    Math.max(1.2, slabM),
                    at(from, -SIDE_M),
                    at(to, -SIDE_M),
                    at(to, 0),
                    at(from, 0));
        }
    }

    private static void addSlab(Tiles tiles, List<Point> slab, int column, int row) {
        int tone = Colours.mix(STONE, 0xB7BFC4, Noise.at(row + 977, column) * 0.55);
        ShapeBuilder builder = tiles.near(slab.get(0).x(), slab.get(0).z())
                .colour(Colours.shade(tone, (Noise.at(column, row) - 0.75) * 0.16));
        for (int i = 2; i < slab.size(); i++) {
            builder.triangle(at(slab.get(0), 0), at(slab.get(i - 1), 0), at(slab.get(i), 0));
        }
    }

    /** Cuts a convex polygon into numbered strips across an axis. */
    private static void cut(
            List<Point> polygon, ToDoubleFunction<Point> axis, double widthM, BiConsumer<Integer, List<Point>> strips) {
        DoubleSummaryStatistics range = polygon.stream().mapToDouble(axis).summaryStatistics();
        for (int strip = (int) Math.floor(range.getMin() / widthM); strip * widthM < range.getMax(); strip++) {
            double fromM = strip * widthM;
            List<Point> piece = keep(
                    keep(polygon, point -> axis.applyAsDouble(point) - fromM),
                    point -> fromM + widthM - axis.applyAsDouble(point));
            if (piece.size() > 2) {
                strips.accept(strip, piece);
            }
        }
    }

    /** The part of a convex polygon in which a linear function is not negative. */
    private static List<Point> keep(List<Point> polygon, ToDoubleFunction<Point> value) {
        List<Point> kept = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Point from = polygon.get(i);
            Point to = polygon.get((i + 1) % polygon.size());
            double here = value.applyAsDouble(from);
            double there = value.applyAsDouble(to);
            if (here >= 0) {
                kept.add(from);
            }
            if (here * there < 0) {
                double share = here / (here - there);
                kept.add(new Point(from.x() + share * (to.x() - from.x()), from.z() + share * (to.z() - from.z())));
            }
        }
        return kept;
    }

    static Vector3fc at(Point point, double y) {
        return ShapeBuilder.point(point.x(), y, point.z());
    }
}
