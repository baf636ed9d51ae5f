package org.stridelab.runtime.scenery;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.physics.CourseMesh;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The road as it is seen: marked asphalt and striped kerbs, on the ground or on pillars, and the walls across it. */
record Roadway(Course course, Road road, Terrain terrain, Tiles tiles) {
    private static final int ASPHALT = 0x6B7280;
    private static final int DOCKING_ZONE = 0x5A86B5;
    private static final int PAINT = 0xF5F5F0;
    private static final int WARNING = 0xF7C531;
    private static final int KERB = 0xE5533F;
    private static final int CONCRETE = 0xC9C4B8;
    private static final int BRICK = 0xD9825B;
    private static final double BRICK_M = 1.4;
    private static final double WALL_FOOT_M = -3;
    private static final double CELL_M = 1.5;
    private static final double LINE_M = 0.2;
    private static final double CHEQUER_M = 0.5;
    private static final double DECK_M = 0.3;
    private static final double HIGHEST_BANK_M = 1.8;

    /** A short stretch of one piece, between two cross-sections. */
    private record Slice(ShapeBuilder builder, RoadPoint from, RoadPoint to, double edgeM) {
        void top(int colour, double leftM, double rightM, double aboveM) {
            builder.colour(colour)
                    .quad(
                            at(from, leftM, aboveM),
                            at(from, rightM, aboveM),
                            at(to, rightM, aboveM),
                            at(to, leftM, aboveM));
        }

        /** An upright face along the road, seen from the right if {@code firstM} is the lower height. */
        void side(int colour, double rightM, double firstM, double secondM) {
            builder.colour(colour)
                    .quad(
                            at(from, rightM, firstM),
                            at(to, rightM, firstM),
                            at(to, rightM, secondM),
                            at(from, rightM, secondM));
        }
    }

    private static Vector3fc at(RoadPoint centre, double rightM, double aboveM) {
        RoadPoint point = centre.toRight(rightM);
        return ShapeBuilder.point(point.x(), point.y() + aboveM, point.z());
    }

    void add() {
        for (int index = 0; index < road.pieces().size(); index++) {
            if (!road.pieces().get(index).gap()) {
                addPiece(road.pieces().get(index), road.startOfPieceM(index));
            }
        }
        course.walls().forEach(this::addWall);
    }

    private void addPiece(RoadPiece piece, double startM) {
        double endM = startM + piece.lengthM();
        // An even count, so that the kerb's stripes go on alternating in the next piece.
        int cells = 2 * (int) Math.ceil(piece.lengthM() * Math.max(1 / CELL_M, 8 * Math.abs(piece.curvature())) / 2);
        List<Double> cuts = cuts(startM, endM, cells);
        for (int i = 1; i < cuts.size(); i++) {
            double middleM = (cuts.get(i - 1) + cuts.get(i)) / 2;
            int cell = (int) ((middleM - startM) / piece.lengthM() * cells);
            RoadPoint from = road.pointAt(cuts.get(i - 1));
            Slice slice =
                    new Slice(tiles.near(from.x(), from.z()), from, road.pointAt(cuts.get(i)), piece.widthM() / 2);
            boolean atBrink = (cell == 0 && endsAt(startM - 0.1)) || (cell == cells - 1 && endsAt(endM + 0.1));
            if (atBrink) {
                addSquares(slice, 0, WARNING, 0x33373D);
            } else {
                addSurface(slice, middleM, cell);
            }
            addKerbs(slice, cell % 2 == 0 ? KERB : PAINT);
            addSupport(slice, cell % 6 == 1 || cell == cells - 2);
        }
        addEnd(startM, piece.widthM() / 2 + CourseMesh.KERB_WIDTH_M);
        addEnd(endM, -piece.widthM() / 2 - CourseMesh.KERB_WIDTH_M);
    }

    /** Markings are slices of the surface and not laid on top of it, so they cannot flicker at a distance. */
    private List<Double> cuts(double startM, double endM, int cells) {
        DoubleStream regular =
                IntStream.rangeClosed(0, cells).mapToDouble(cell -> startM + (endM - startM) * cell / cells);
        DoubleStream marked = DoubleStream.concat(
                course.banners().stream()
                        .flatMapToDouble(banner ->
                                DoubleStream.of(-CHEQUER_M, 0, CHEQUER_M).map(offset -> banner.alongM() + offset)),
                course.dockingZones().stream()
                        .flatMapToDouble(zone -> DoubleStream.of(zone.alongM(), zone.alongM() + CHEQUER_M)));
        return DoubleStream.concat(regular, marked.filter(alongM -> alongM > startM && alongM < endM))
                .sorted()
                .boxed()
                .toList();
    }

    private boolean endsAt(double alongM) {
        return road.pieceAt(alongM).gap() || (!road.isLoop() && (alongM < 0 || alongM > road.lengthM()));
    }

    private void addSurface(Slice slice, double alongM, int cell) {
        for (Course.Banner banner : course.banners()) {
            if (Math.abs(alongM - banner.alongM()) < CHEQUER_M) {
                addSquares(slice, alongM < banner.alongM() ? 0 : 1, PAINT, 0x2B2F36);
                return;
            }
        }
        int base = ASPHALT;
        for (Course.DockingZone zone : course.dockingZones()) {
            if (alongM > zone.alongM()
                    && alongM < course.banners().get(zone.stage()).alongM()) {
                base = alongM < zone.alongM() + CHEQUER_M ? PAINT : DOCKING_ZONE;
            }
        }
        addLanes(slice, base, alongM, cell / 2 % 2 == 0 && base == ASPHALT && slice.edgeM() > 2);
    }

    private void addLanes(Slice slice, int base, double alongM, boolean dashed) {
        double edge = slice.edgeM();
        double line = edge - Math.min(0.35, edge / 5);
        double lane = line - Math.min(LINE_M, edge / 8);
        slice.top(base, -edge, -line, 0);
        slice.top(PAINT, -line, -lane, 0);
        slice.top(dashed ? WARNING : base, -LINE_M / 2, LINE_M / 2, 0);
        slice.top(PAINT, lane, line, 0);
        slice.top(base, line, edge, 0);
        // Slabs of slightly different shades let the eye see the ground pass.
        int slabs = (int) Math.ceil(lane / 2);
        double slabM = (lane - LINE_M / 2) / slabs;
        for (int slab = -slabs; slab < slabs; slab++) {
            double leftM = slab * slabM + (slab < 0 ? -LINE_M : LINE_M) / 2;
            slice.top(Colours.shade(base, (Noise.at((int) (alongM * 8), slab) - 0.6) * 0.05), leftM, leftM + slabM, 0);
        }
    }

    private void addSquares(Slice slice, int row, int light, int dark) {
        int squares = (int) Math.ceil(2 * slice.edgeM() / CHEQUER_M);
        double sizeM = 2 * slice.edgeM() / squares;
        for (int i = 0; i < squares; i++) {
            slice.top((i + row) % 2 == 0 ? light : dark, i * sizeM - slice.edgeM(), (i + 1) * sizeM - slice.edgeM(), 0);
        }
    }

    private void addKerbs(Slice slice, int colour) {
        double edge = slice.edgeM();
        double height = course.kerbHeightM();
        if (height > 0) {
            slice.top(colour, edge, outerEdgeM(slice), height);
            slice.top(colour, -outerEdgeM(slice), -edge, height);
            slice.side(colour, edge, height, 0);
            slice.side(colour, -edge, 0, height);
        }
    }

    private double outerEdgeM(Slice slice) {
        return slice.edgeM() + (course.kerbHeightM() > 0 ? CourseMesh.KERB_WIDTH_M : 0);
    }

    private void addSupport(Slice slice, boolean withPillars) {
        double edge = outerEdgeM(slice);
        double dropM =
                Math.max(dropM(slice.from().toRight(-edge)), dropM(slice.from().toRight(edge)));
        boolean raised = dropM > HIGHEST_BANK_M;
        double depthM = raised ? DECK_M : dropM + 0.5;
        slice.side(CONCRETE, edge, -depthM, course.kerbHeightM());
        slice.side(CONCRETE, -edge, course.kerbHeightM(), -depthM);
        if (raised) {
            slice.top(CONCRETE, edge, -edge, -DECK_M);
        }
        if (raised && withPillars) {
            addPillar(slice.from().toRight(-0.6 * edge));
            addPillar(slice.from().toRight(0.6 * edge));
        }
    }

    private void addPillar(RoadPoint head) {
        if (terrain.clearanceBelowM(head.x(), head.y() - 2, head.z()) > 0.6) {
            tiles.on(head).colour(CONCRETE).lathe(6, 0.35, -dropM(head) - 1, 0.3, -DECK_M / 2 - 0.1);
        }
    }

    private double dropM(RoadPoint point) {
        return point.y() - terrain.heightAt(point.x(), point.z());
    }

    /** Closes a piece below its surface, where the next is narrower or missing. */
    private void addEnd(double alongM, double edgeM) {
        RoadPoint end = road.pointAt(alongM);
        tiles.near(end.x(), end.z())
                .colour(CONCRETE)
                .quad(at(end, -edgeM, -DECK_M), at(end, edgeM, -DECK_M), at(end, edgeM, -0.02), at(end, -edgeM, -0.02));
    }

    /** As wide as the one that the body meets. */
    private void addWall(Course.Wall wall) {
        RoadPoint front = road.pointAt(wall.alongM());
        double edge = CourseMesh.wallHalfWidthM(road.pieceAt(wall.alongM()));
        double top = wall.heightM();
        ShapeBuilder builder = tiles.near(front.x(), front.z());
        RoadPoint back = road.pointAt(wall.alongM() + wall.depthM());
        Blocks.addFace(builder, BRICK, BRICK_M, section(front, edge, top).toArray(Vector3fc[]::new));
        Blocks.addFace(builder, BRICK, BRICK_M, section(back, -edge, top).toArray(Vector3fc[]::new));
        int cells = (int) Math.ceil(wall.depthM());
        for (int cell = 0; cell < cells; cell++) {
            List<Vector3fc> near = section(road.pointAt(wall.alongM() + wall.depthM() * cell / cells), edge, top);
            List<Vector3fc> far = section(road.pointAt(wall.alongM() + wall.depthM() * (cell + 1) / cells), edge, top);
            builder.colour(Colours.shade(BRICK, cell % 2 == 0 ? 0.2 : 0.12)).band(far, near);
        }
    }

    private static List<Vector3fc> section(RoadPoint at, double edge, double top) {
        return List.of(at(at, -edge, WALL_FOOT_M), at(at, edge, WALL_FOOT_M), at(at, edge, top), at(at, -edge, top));
    }
}
