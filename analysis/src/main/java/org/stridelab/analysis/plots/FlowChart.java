package org.stridelab.analysis.plots;

import java.util.List;

/** Boxes from top to bottom, with those who drop out between two of them at the side, as journals ask for it. */
public final class FlowChart {
    /** {@code losses} are the lines of the box that branches off below this one; there is none without them. */
    public record Station(String label, List<String> losses) {}

    private static final double WIDTH = 260;
    private static final double HEIGHT = 40;
    private static final double SIDE = 300;
    private static final double LINE = 19;

    private FlowChart() {}

    public static String of(List<Station> stations, PlotCaption caption) {
        Svg svg = new Svg();
        double middle = 8 + WIDTH / 2;
        double sideWidth = 28
                + Svg.widest(stations.stream()
                        .flatMap(station -> station.losses().stream())
                        .toList());
        double y = 8;
        for (int index = 0; index < stations.size(); index++) {
            Station station = stations.get(index);
            box(svg, 8, y, WIDTH, HEIGHT, "#e3f0f8", SeriesStyle.of(0).colour());
            svg.text(middle, y + 25, "middle", station.label(), "font-weight", "bold");
            y += HEIGHT;
            if (index < stations.size() - 1) {
                double sideHeight = 14 + LINE * station.losses().size();
                double gap = sideHeight + 20;
                svg.line(middle, y, middle, y + gap - 6, Svg.MUTED, 1.5)
                        .shape("path", "d", "M" + Svg.point(middle, y + gap) + "l-5-9h10z", "fill", Svg.MUTED);
                if (!station.losses().isEmpty()) {
                    svg.line(middle, y + gap / 2, SIDE, y + gap / 2, Svg.MUTED, 1.5);
                    box(svg, SIDE, y + 10, sideWidth, sideHeight, "#f4f7f7", Svg.MUTED);
                    for (int line = 0; line < station.losses().size(); line++) {
                        svg.text(
                                SIDE + 12,
                                y + 31 + LINE * line,
                                "start",
                                station.losses().get(line));
                    }
                }
                y += gap;
            }
        }
        return svg.finish(sideWidth > 28 ? SIDE + sideWidth + 8 : WIDTH + 16, y + 8, caption);
    }

    private static void box(Svg svg, double x, double y, double width, double height, String fill, String stroke) {
        svg.shape("rect", "x", x, "y", y, "width", width, "height", height, "rx", 5, "fill", fill, "stroke", stroke);
    }
}
