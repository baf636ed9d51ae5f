package org.stridelab.runtime.scenery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scenery.Tiles.Cell;

/** Meadows that rise to meet the road, ponds under its gaps and bridges, and hills all round that hide the land's end. */
final class Terrain {
    static final int CELL_M = 6;

    private static final int CELLS_PER_TILE = Tiles.SIZE_M / CELL_M;
    private static final double REACH_M = 250;
    private static final double BELOW_ROAD_M = 0.3;
    /** Deeper than a fall, so that nobody's head goes under. */
    private static final double POND_DEPTH_M = 3;

    private static final double POND_REACH_M = 8;

    private static final class Corner {
        double y;
        double clearanceM = Double.MAX_VALUE;
        boolean wet;
    }

    private final List<Footing> footings;
    private final double baseY;
    private final Map<Cell, Corner> corners = new HashMap<>();
    private final List<Cell> cells = new ArrayList<>();

    Terrain(List<Footing> footings) {
        this.footings = footings;
        baseY = footings.stream()
                .mapToDouble(footing -> footing.centre().y())
                .min()
                .orElseThrow();
        for (Cell square : squaresInReach()) {
            for (int i = 0; i < CELLS_PER_TILE * CELLS_PER_TILE; i++) {
                cells.add(new Cell(
                        square.column() * CELLS_PER_TILE + i % CELLS_PER_TILE,
                        square.row() * CELLS_PER_TILE + i / CELLS_PER_TILE));
            }
        }
        footings.forEach(this::digUnder);
    }

    List<Cell> cells() {
        return cells;
    }

    double heightAt(double x, double z) {
        Cell cell = Cell.at(x, z, CELL_M);
        double u = x / CELL_M - cell.column();
        double v = z / CELL_M - cell.row();
        List<Corner> triangle = triangleAt(x, z);
        return triangle.get(0).y * Math.abs(1 - u - v)
                + triangle.get(1).y * (u + v <= 1 ? v : 1 - u)
                + triangle.get(2).y * (u + v <= 1 ? u : 1 - v);
    }

    boolean isDry(double x, double z) {
        return triangleAt(x, z).stream().noneMatch(corner -> corner.wet);
    }

    /** The distance to the nearest thing built; to within a cell where that is far. */
    double clearanceM(double x, double z) {
        double roughM = triangleAt(x, z).get(0).clearanceM;
        return roughM > 4 * CELL_M ? roughM : clearanceBelowM(x, Double.MAX_VALUE, z);
    }

    /** The distance to the nearest thing that is built lower than a point. */
    double clearanceBelowM(double x, double y, double z) {
        double leastM = Double.MAX_VALUE;
        for (Footing footing : footings) {
            if (footing.centre().y() < y) {
                leastM = Math.min(leastM, footing.clearanceM(x, z));
            }
        }
        return leastM;
    }

    void addTo(Tiles tiles) {
        for (Cell cell : cells) {
            int x = cell.column();
            int z = cell.row();
            ShapeBuilder land = tiles.near((x + 0.5) * CELL_M, (z + 0.5) * CELL_M);
            addFacet(land, Noise.at(2 * x, z), List.of(cell, new Cell(x, z + 1), new Cell(x + 1, z)));
            addFacet(
                    land,
                    Noise.at(2 * x + 1, z),
                    List.of(new Cell(x + 1, z + 1), new Cell(x + 1, z), new Cell(x, z + 1)));
        }
    }

    private void addFacet(ShapeBuilder land, double chance, List<Cell> at) {
        List<Vector3fc> points = at.stream()
                .map(cell -> ShapeBuilder.point(cell.column() * CELL_M, corner(cell).y, cell.row() * CELL_M))
                .toList();
        Vector3fc first = points.get(0);
        long wet = at.stream().filter(cell -> corner(cell).wet).count();
        int grass = Colours.mix(0x63B04B, 0xA3CF5B, Noise.smooth(first.x() / 38 + 7, first.z() / 38));
        int colour = wet == 3 ? 0x47AEE0 : wet == 2 ? 0xE3D39A : grass;
        land.colour(Colours.shade(colour, (chance - 0.6) * 0.09)).triangle(first, points.get(1), points.get(2));
    }

    private Set<Cell> squaresInReach() {
        Set<Cell> squares = new LinkedHashSet<>();
        int most = (int) Math.ceil(REACH_M / Tiles.SIZE_M);
        for (Footing footing : footings) {
            Cell home = Cell.at(footing.centre().x(), footing.centre().z(), Tiles.SIZE_M);
            for (int column = home.column() - most; column <= home.column() + most; column++) {
                for (int row = home.row() - most; row <= home.row() + most; row++) {
                    if (footing.clearanceM((column + 0.5) * Tiles.SIZE_M, (row + 0.5) * Tiles.SIZE_M) < REACH_M) {
                        squares.add(new Cell(column, row));
                    }
                }
            }
        }
        return squares;
    }

    private Corner corner(Cell cell) {
        return corners.computeIfAbsent(cell, at -> shape(at.column() * CELL_M, at.row() * CELL_M));
    }

    private Corner shape(double x, double z) {
        Corner corner = new Corner();
        double weights = 0;
        double weightedY = 0;
        double toWaterM = Double.MAX_VALUE;
        double waterY = 0;
        for (Footing footing : footings) {
            double clearanceM = footing.clearanceM(x, z);
            double squared = (clearanceM + footing.halfWidthM()) * (clearanceM + footing.halfWidthM()) + 9;
            double weight = 1 / (squared * squared * squared);
            weights += weight;
            weightedY += weight * footing.centre().y();
            corner.clearanceM = Math.min(corner.clearanceM, clearanceM);
            if (footing.overWater() && clearanceM < toWaterM) {
                toWaterM = clearanceM;
                waterY = footing.centre().y() - POND_DEPTH_M;
            }
        }
        double awayM = corner.clearanceM;
        double raisedM = weightedY / weights - baseY;
        double dryY = baseY
                - BELOW_ROAD_M
                + raisedM * (1 - Noise.ramp(0, 20 + 2 * raisedM, awayM))
                + Noise.ramp(2, 12, awayM) * (Noise.smooth(x / 7, z / 7) - 0.4) * 0.9
                + Noise.ramp(4, 40, awayM) * Noise.smooth(x / 34, z / 34) * 4
                + Noise.ramp(45, 190, awayM) * (6 + 26 * Noise.smooth(x / 85 + 3, z / 85));
        corner.wet = toWaterM <= POND_REACH_M;
        corner.y = org.joml.Math.lerp(waterY, dryY, Noise.ramp(POND_REACH_M, POND_REACH_M + 7, toWaterM));
        return corner;
    }

    /** Flat facets cut across a dip of the road, and a road above another lifts the land; both must stay buried. */
    private void digUnder(Footing footing) {
        int steps = (int) Math.ceil(footing.halfWidthM());
        for (int step = -steps; step <= steps; step++) {
            RoadPoint point = footing.centre().toRight(footing.halfWidthM() * step / steps);
            double ceilingY = point.y() - BELOW_ROAD_M;
            List<Corner> triangle = triangleAt(point.x(), point.z());
            // First the corners far above, or they would drag the others into a pit.
            triangle.forEach(corner -> corner.y = Math.min(corner.y, ceilingY + CELL_M / 3.0));
            double excessM = Math.max(0, heightAt(point.x(), point.z()) - ceilingY);
            triangle.forEach(corner -> corner.y -= excessM);
        }
    }

    /** The corner at the right angle, then the one further along z, then the one further along x. */
    private List<Corner> triangleAt(double x, double z) {
        Cell cell = Cell.at(x, z, CELL_M);
        int far = x / CELL_M - cell.column() + z / CELL_M - cell.row() <= 1 ? 0 : 1;
        return List.of(
                corner(new Cell(cell.column() + far, cell.row() + far)),
                corner(new Cell(cell.column(), cell.row() + 1)),
                corner(new Cell(cell.column() + 1, cell.row())));
    }
}
