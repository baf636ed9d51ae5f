package org.stridelab.analysis.plots;

import java.util.Arrays;
import org.stridelab.analysis.statistics.MeanAngle;

/** Angles on a circle, with 0 at the top and positive ones to the left. */
public final class CirclePlot {
    private static final double SIZE = 400;
    private static final double RADIUS = 120;
    private static final double LONGEST_BAR = 60;
    private static final int BIN_DEG = 5;

    private final Svg svg = new Svg();
    private final SeriesStyle style;
    private final double middleY;

    private CirclePlot(String heading, int look) {
        style = SeriesStyle.of(look);
        middleY = svg.heading(heading, SIZE) + RADIUS + LONGEST_BAR + 8;
    }

    /** Bars outside the circle count the angles, marks on it are the participants' means, and the arrow is the mean of all angles. */
    public static String of(String heading, int look, double[] degrees, double[] participants, PlotCaption caption) {
        CirclePlot plot = new CirclePlot(heading, look);
        plot.drawDial();
        plot.drawBars(degrees);
        for (double mean : participants) {
            plot.style.mark(plot.svg, plot.x(mean, RADIUS), plot.y(mean, RADIUS));
        }
        plot.drawArrow(MeanAngle.of(Arrays.stream(degrees)));
        return plot.svg.finish(SIZE, plot.middleY + RADIUS + LONGEST_BAR + 8, caption);
    }

    private void drawDial() {
        svg.stroke("M" + at(0, RADIUS) + "a" + Svg.point(RADIUS, RADIUS) + " 0 1 0 .01 0", Svg.MUTED, 1);
        for (int degrees = -135; degrees <= 180; degrees += 45) {
            // The arrow would usually hide a label at 0.
            String gap = degrees == 0 ? "" : "L" + at(degrees, RADIUS - 46) + "M" + at(degrees, RADIUS - 6);
            svg.stroke("M" + at(degrees, 0) + gap + "L" + at(degrees, RADIUS), "#c9d2d6", 1);
            if (degrees != 0) {
                svg.text(
                        x(degrees, RADIUS - 26),
                        y(degrees, RADIUS - 26) + 4.5,
                        "middle",
                        degrees + "°",
                        "fill",
                        Svg.MUTED);
            }
        }
        svg.text(8, middleY + RADIUS + LONGEST_BAR, "start", "← Left", "fill", Svg.MUTED)
                .text(SIZE - 8, middleY + RADIUS + LONGEST_BAR, "end", "Right →", "fill", Svg.MUTED);
    }

    private void drawBars(double[] degrees) {
        int[] counts = new int[360 / BIN_DEG];
        Arrays.stream(degrees).forEach(angle -> counts[Math.floorMod(Math.round(angle / BIN_DEG), counts.length)]++);
        double each =
                Math.min(12, (LONGEST_BAR - 6) / Arrays.stream(counts).max().orElse(1));
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                String bar =
                        "M" + at(bin * BIN_DEG, RADIUS + 6) + "L" + at(bin * BIN_DEG, RADIUS + 6 + each * counts[bin]);
                svg.stroke(bar, style.colour(), 9, "opacity", 0.55);
            }
        }
    }

    private void drawArrow(MeanAngle mean) {
        if (!Double.isNaN(mean.degrees())) {
            double length = RADIUS * mean.length();
            svg.stroke(
                    "M0 0V" + Svg.number(-length) + "m-5 9l5-9l5 9",
                    Svg.INK,
                    2,
                    "transform",
                    "translate(" + at(0, 0) + ") rotate(" + Svg.number(-mean.degrees()) + ")");
        }
    }

    private String at(double degrees, double radius) {
        return Svg.point(x(degrees, radius), y(degrees, radius));
    }

    private double x(double degrees, double radius) {
        return SIZE / 2 - radius * Math.sin(Math.toRadians(degrees));
    }

    private double y(double degrees, double radius) {
        return middleY - radius * Math.cos(Math.toRadians(degrees));
    }
}
