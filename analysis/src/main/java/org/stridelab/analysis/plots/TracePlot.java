package org.stridelab.analysis.plots;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lines and marks between two axes of numbers. Several plots of one instance share its axes, so that they can be compared. */
public final class TracePlot {
    public record Xy(double x, double y) {}

    public enum Form {
        /** One participant's line. */
        THIN,
        BOLD,
        /** A dashed line that helps to read a value off. */
        GUIDE,
        MARKS,
        CROSSES
    }

    /** {@code style} is as in {@link LinePlot.Series}. */
    public record Trace(Form form, int style, List<Xy> points) {}

    private static final double WIDTH = 400;

    private final String xTitle;
    private final String yTitle;
    private final ValueAxis across;
    private final ValueAxis up;

    /** The axes take in all of these traces. */
    public TracePlot(String xTitle, String yTitle, Stream<Trace> traces) {
        this.xTitle = xTitle;
        this.yTitle = yTitle;
        List<Xy> points = traces.flatMap(trace -> trace.points().stream()).toList();
        across = new ValueAxis(points.stream().mapToDouble(Xy::x));
        up = new ValueAxis(points.stream().mapToDouble(Xy::y));
    }

    /** The key names the styles that it has an entry for. */
    public String draw(String heading, List<Trace> traces, Map<Integer, String> key, PlotCaption caption) {
        double left = up.left();
        Svg svg = new Svg();
        double top = svg.heading(heading, left + WIDTH);
        svg.group("transform", "translate(" + Svg.point(0, top) + ")");
        up.draw(svg, yTitle, left + WIDTH);
        across.drawAcross(svg, xTitle, left, WIDTH);
        for (Trace trace : traces) {
            draw(
                    svg,
                    trace,
                    trace.points().stream()
                            .map(point -> new Xy(left + WIDTH * across.share(point.x()), up.y(point.y())))
                            .toList());
        }
        double bottom = key.isEmpty()
                ? ValueAxis.BOTTOM + 52
                : LinePlot.drawLegend(svg, List.copyOf(key.entrySet()), left, WIDTH);
        return svg.endGroup().finish(left + WIDTH + 24, top + bottom, caption);
    }

    private static void draw(Svg svg, Trace trace, List<Xy> places) {
        SeriesStyle style = SeriesStyle.of(trace.style());
        String line =
                places.stream().map(place -> Svg.point(place.x(), place.y())).collect(Collectors.joining("L", "M", ""));
        switch (trace.form()) {
            case THIN -> svg.stroke(line, style.colour(), 1.2, "opacity", 0.5);
            case BOLD -> svg.stroke(line, style.colour(), 2.5, "stroke-linejoin", "round");
            case GUIDE -> svg.stroke(line, Svg.MUTED, 1, "stroke-dasharray", "4 3");
            case MARKS -> places.forEach(place -> style.mark(svg, place.x(), place.y()));
            case CROSSES ->
                places.forEach(place ->
                        svg.stroke("M" + Svg.point(place.x() - 3, place.y() - 3) + "l6 6m0-6l-6 6", Svg.INK, 1.2));
        }
    }
}
