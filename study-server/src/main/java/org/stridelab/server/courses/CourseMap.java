package org.stridelab.server.courses;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.files.Decimals;

/** A course from above, in metres: x to the right and z down the page, so that the start faces up. */
public final class CourseMap {
    /** A place and a direction; {@code turnDeg} is clockwise from up, as SVG turns. */
    public record Mark(double x, double z, double turnDeg, double halfWidthM, String label) {
        public String transform() {
            return "translate(" + number(x) + " " + number(z) + ") rotate(" + number(turnDeg) + ")";
        }
    }

    /** A piece of road as an SVG path. */
    public record Stretch(String path, double widthM, boolean gap) {}

    private static final double MAX_TURN_PER_SEGMENT = Math.toRadians(2);

    private final Course course;
    private final List<Stretch> stretches = new ArrayList<>();
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics zs = new DoubleSummaryStatistics();

    private CourseMap(Course course) {
        this.course = course;
        for (int index = 0; index < course.road().pieces().size(); index++) {
            stretches.add(
                    stretch(course.road().pieces().get(index), course.road().startOfPieceM(index), overlapM(index)));
        }
    }

    public static CourseMap of(Course course) {
        return new CourseMap(course);
    }

    public String description() {
        return "Map of the course " + course.name() + ": "
                + Math.round(course.road().lengthM()) + " m, " + course.stages()
                + (course.stages() == 1 ? " stage, " : " stages, ")
                + course.coins().size() + " coins";
    }

    public String viewBox() {
        double margin = 7 * unit();
        return Stream.of(
                        xs.getMin() - margin,
                        zs.getMin() - margin,
                        xs.getMax() - xs.getMin() + 2 * margin,
                        zs.getMax() - zs.getMin() + 2 * margin)
                .map(CourseMap::number)
                .collect(Collectors.joining(" "));
    }

    /** A hundredth of the map, by which marks are sized. */
    public double unit() {
        return Math.ceil(Math.max(xs.getMax() - xs.getMin(), zs.getMax() - zs.getMin())) / 100;
    }

    public List<Stretch> stretches() {
        return List.copyOf(stretches);
    }

    /** Each is labelled with the stage that it opens, and the last with none. */
    public List<Mark> banners() {
        return IntStream.rangeClosed(0, course.stages())
                .mapToObj(index -> mark(
                        course.banners().get(index).alongM(),
                        0,
                        index == course.stages() ? "" : Integer.toString(index + 1)))
                .toList();
    }

    public List<Mark> coins() {
        return course.coins().stream()
                .map(coin -> mark(coin.alongM(), coin.rightM(), ""))
                .toList();
    }

    public List<Mark> dockingZones() {
        return course.dockingZones().stream()
                .map(zone -> mark(zone.alongM(), 0, ""))
                .toList();
    }

    public List<Mark> walls() {
        return course.walls().stream().map(wall -> mark(wall.alongM(), 0, "")).toList();
    }

    /** A piece reaches a little into one like it, or a seam would show between them. */
    private double overlapM(int index) {
        List<RoadPiece> pieces = course.road().pieces();
        RoadPiece piece = pieces.get(index);
        return index + 1 < pieces.size()
                        && pieces.get(index + 1).widthM() == piece.widthM()
                        && pieces.get(index + 1).gap() == piece.gap()
                ? Math.min(0.4, pieces.get(index + 1).lengthM())
                : 0;
    }

    private Stretch stretch(RoadPiece piece, double startM, double overlapM) {
        int segments = 1 + (int) (Math.abs(piece.curvature() * piece.lengthM()) / MAX_TURN_PER_SEGMENT);
        StringBuilder path = new StringBuilder();
        for (int at = 0; at <= segments; at++) {
            RoadPoint point = course.road().pointAt(startM + (piece.lengthM() + overlapM) * at / segments);
            path.append(at == 0 ? 'M' : 'L')
                    .append(number(point.x()))
                    .append(' ')
                    .append(number(point.z()));
            for (int side = -1; side <= 1; side += 2) {
                xs.accept(point.x() + side * piece.widthM() / 2);
                zs.accept(point.z() + side * piece.widthM() / 2);
            }
        }
        return new Stretch(path.toString(), piece.widthM(), piece.gap());
    }

    private Mark mark(double alongM, double rightM, String label) {
        RoadPoint point = course.road().pointAt(alongM).toRight(rightM);
        return new Mark(
                point.x(),
                point.z(),
                -Math.toDegrees(point.yaw()),
                course.road().pieceAt(alongM).widthM() / 2,
                label);
    }

    private static String number(double value) {
        return Decimals.format(value, 2);
    }
}
