package org.stridelab.analysis.plots;

import java.util.List;

/** A series' colour, from Okabe and Ito's palette for colour-blind readers, and its marker, which does without colour. */
record SeriesStyle(String colour, String marker) {
    /** Their yellow cannot be seen on white, so grey takes its place. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8c8c");

    private static final List<String> MARKERS = List.of(
            "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
            "m-4.5-4.5h9v9h-9z",
            "m0-6.5l6 10.5h-12z",
            "m0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z",
            "m0 6.5l6-10.5h-12z");

    static SeriesStyle of(int series) {
        return series == LinePlot.NEUTRAL
                ? new SeriesStyle(Svg.INK, MARKERS.get(0))
                : new SeriesStyle(COLOURS.get(series % COLOURS.size()), MARKERS.get(series % MARKERS.size()));
    }

    void mark(Svg svg, double x, double y) {
        svg.shape("path", "d", "M" + Svg.point(x, y) + marker, "fill", colour, "stroke", "#fff");
    }
}
