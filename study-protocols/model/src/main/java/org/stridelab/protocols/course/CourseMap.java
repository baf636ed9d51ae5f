package org.stridelab.protocols.course;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.world.Point;
import org.stridelab.protocols.world.WorldMap;
import org.stridelab.protocols.world.WorldMap.Feature;
import org.stridelab.protocols.world.WorldMap.Form;
import org.stridelab.protocols.world.WorldMap.Style;

/** A course from above. */
final class CourseMap {
    private static final Style ROAD = new Style(Form.BAND, 0xCBD4D8, "", "");
    private static final Style GAP = new Style(Form.BAND, 0xFBF1D8, "Gap", "");
    private static final Style BANNER = new Style(Form.LINE, 0x17232B, "Banner, with its stage", "");
    private static final Style COIN = new Style(Form.DOT, 0xB86E00, "Coin", "coin");
    private static final Style ZONE = new Style(Form.SQUARE, 0x0072B2, "Docking", "");
    private static final Style WALL = new Style(Form.LINE, 0xB0603A, "Wall", "");

    private CourseMap() {}

    static WorldMap of(Course course) {
        Road road = course.road();
        List<Feature> features = new ArrayList<>();
        List<Point> run = new ArrayList<>();
        for (int index = 0; index < road.pieces().size(); index++) {
            RoadPiece piece = road.pieces().get(index);
            RoadPiece next = index + 1 < road.pieces().size() ? road.pieces().get(index + 1) : null;
            road.centreLine(index).forEach(point -> run.add(new Point(point.x(), point.z())));
            // Pieces that look alike are one band, or seams would show between them.
            if (next == null || next.widthM() != piece.widthM() || next.gap() != piece.gap()) {
                features.add(new Feature(piece.gap() ? GAP : ROAD, List.copyOf(run), piece.widthM(), ""));
                run.clear();
            }
        }
        for (int index = 0; index <= course.stages(); index++) {
            features.add(across(
                    road,
                    BANNER,
                    course.banners().get(index).alongM(),
                    index < course.stages() ? Integer.toString(index + 1) : ""));
        }
        course.walls().forEach(wall -> features.add(across(road, WALL, wall.alongM(), "")));
        course.coins()
                .forEach(coin ->
                        features.add(new Feature(COIN, List.of(at(road, coin.alongM(), coin.rightM())), 0, "")));
        course.dockingZones()
                .forEach(zone -> features.add(new Feature(ZONE, List.of(at(road, zone.alongM(), 0)), 0, "")));
        return new WorldMap("Map of the course " + course.name() + ": " + course.summary(), features);
    }

    private static Feature across(Road road, Style style, double alongM, String label) {
        double reachM = road.pieceAt(alongM).widthM() / 2 + 1;
        return new Feature(style, List.of(at(road, alongM, -reachM), at(road, alongM, reachM)), 0, label);
    }

    private static Point at(Road road, double alongM, double rightM) {
        RoadPoint point = road.pointAt(alongM).toRight(rightM);
        return new Point(point.x(), point.z());
    }
}
