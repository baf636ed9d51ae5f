package org.stridelab.analysis.plots;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.files.Decimals;

/** A course from above, with the ways that participants took and the places from which they respawned. */
public final class RouteMap {
    /** In the world, in metres. */
    public record Place(double x, double z) {}

    private static final double SIZE = 520;
    private static final double MARGIN = 26;

    private final Svg svg = new Svg();
    private final Course course;
    private final List<List<Place>> road = new ArrayList<>();
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics zs = new DoubleSummaryStatistics();
    private final double scale;
    private final List<String> heading;

    private RouteMap(Course course, String heading) {
        this.course = course;
        for (int piece = 0; piece < course.road().pieces().size(); piece++) {
            double halfWidthM = course.road().pieces().get(piece).widthM() / 2;
            road.add(course.road().centreLine(piece).stream()
                    .map(RouteMap::placeOf)
                    .toList());
            for (Place place : road.get(piece)) {
                DoubleStream.of(place.x() - halfWidthM, place.x() + halfWidthM).forEach(xs);
                DoubleStream.of(place.z() - halfWidthM, place.z() + halfWidthM).forEach(zs);
            }
        }
        scale = SIZE / Math.max(xs.getMax() - xs.getMin(), zs.getMax() - zs.getMin());
        // It is bold, which is a tenth wider.
        this.heading = Svg.wrapped(heading, (width() - 16) / 1.1);
    }

    private double width() {
        return Math.max(330, x(new Place(xs.getMax(), 0)) + MARGIN);
    }

    /** {@code look} is the condition's, as in {@link LinePlot.Series}. */
    public static String of(
            Course course,
            String heading,
            int look,
            List<List<Place>> routes,
            List<Place> respawns,
            PlotCaption caption) {
        RouteMap map = new RouteMap(course, heading);
        Svg svg = map.svg;
        svg.lines(8, 16, "start", map.heading, "font-weight", "bold");
        map.drawCourse();
        svg.group("fill", "none", "stroke", SeriesStyle.of(look).colour(), "stroke-linejoin", "round");
        routes.forEach(route -> svg.shape("path", "d", map.path(route), "opacity", 0.55));
        svg.endGroup();
        respawns.forEach(place -> map.cross(map.x(place), map.y(place)));

        double bottom = map.y(new Place(0, map.zs.getMax())) + MARGIN + 12;
        map.drawKey(bottom);
        return svg.finish(map.width(), bottom + 12, caption);
    }

    private void drawCourse() {
        for (int index = 0; index < road.size(); index++) {
            RoadPiece piece = course.road().pieces().get(index);
            String colour = piece.gap() ? "#fbf1d8" : "#dfe5e8";
            svg.shape(
                    "path",
                    "d",
                    path(road.get(index)),
                    "fill",
                    "none",
                    "stroke",
                    colour,
                    "stroke-width",
                    piece.widthM() * scale);
        }
        for (int banner = 0; banner <= course.stages(); banner++) {
            double alongM = course.banners().get(banner).alongM();
            RoadPoint centre = course.road().pointAt(alongM);
            double reachM = course.road().pieceAt(alongM).widthM() / 2 + 3 / scale;
            svg.shape(
                    "path",
                    "d",
                    path(List.of(placeOf(centre.toRight(-reachM)), placeOf(centre.toRight(reachM)))),
                    "stroke",
                    Svg.MUTED,
                    "stroke-width",
                    2);
            if (banner < course.stages()) {
                Place label = placeOf(centre.toRight(reachM + 11 / scale));
                svg.text(x(label), y(label) + 4.5, "middle", Integer.toString(banner + 1), "font-weight", "bold");
            }
        }
    }

    private void drawKey(double y) {
        double power = Math.pow(10, Math.floor(Math.log10(100 / scale)));
        double barM = power * (100 / scale >= 5 * power ? 5 : 100 / scale >= 2 * power ? 2 : 1);
        cross(14, y - 4.5);
        svg.text(26, y, "start", "Respawn")
                .line(104, y - 4.5, 104 + barM * scale, y - 4.5, Svg.INK, 2)
                .text(112 + barM * scale, y, "start", Decimals.format(barM) + " m");
    }

    private void cross(double x, double y) {
        svg.shape("path", "d", "M" + Svg.point(x - 4, y - 4) + "l8 8m0-8l-8 8", "stroke", "#000", "stroke-width", 1.8);
    }

    private String path(List<Place> places) {
        StringBuilder path = new StringBuilder();
        places.forEach(place -> path.append(path.isEmpty() ? 'M' : 'L').append(Svg.point(x(place), y(place))));
        return path.toString();
    }

    private double x(Place place) {
        return MARGIN + (place.x() - xs.getMin()) * scale;
    }

    private double y(Place place) {
        return 2 * MARGIN + Svg.LINE_HEIGHT * (heading.size() - 1) + (place.z() - zs.getMin()) * scale;
    }

    private static Place placeOf(RoadPoint point) {
        return new Place(point.x(), point.z());
    }
}
