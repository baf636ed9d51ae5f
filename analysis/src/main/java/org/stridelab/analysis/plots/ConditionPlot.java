package org.stridelab.analysis.plots;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Observation;

/** Each participant's values by condition, joined by a line, with the means and their intervals beside them. */
public final class ConditionPlot {
    private static final double MIN_WIDTH = 480;
    private static final double LABEL_GAP = 14;

    /** A longer name goes on in the next line, since a wider plot is shown smaller. */
    private static final double WIDEST_LABEL = 130;

    private final Svg svg = new Svg();
    private final Analysis analysis;
    private final List<String> factors;
    private final Map<String, String> shared;
    private final List<Analysis.Cell> cells;
    private final List<SeriesStyle> looks;
    private final ValueAxis axis;
    private final double left;
    private final double slot;

    private ConditionPlot(Analysis analysis, Map<String, String> shared, ToIntFunction<Map<String, String>> looks) {
        this.analysis = analysis;
        this.shared = shared;
        factors = Stream.concat(shared.keySet().stream(), analysis.layout().factors().stream())
                .toList();
        cells = analysis.cells();
        this.looks = cells.stream()
                .map(cell -> SeriesStyle.of(looks.applyAsInt(cell.levels())))
                .toList();
        axis = new ValueAxis(DoubleStream.concat(
                analysis.values().stream().mapToDouble(Observation::value),
                cells.stream().flatMapToDouble(cell -> ValueAxis.extentOf(cell.summary()))));
        left = factors.stream().mapToDouble(factor -> widthOf(factor) + 16).reduce(axis.left(), Math::max);
        double widest = Math.max(56, MIN_WIDTH / cells.size());
        for (int depth = 0; depth < factors.size(); depth++) {
            for (int from = 0; from < cells.size(); from = endOfRun(from, depth)) {
                widest = Math.max(widest, (widthOf(label(from, depth)) + LABEL_GAP) / (endOfRun(from, depth) - from));
            }
        }
        slot = widest;
    }

    /**
     * The analysis must have a cell.
     *
     * @param shared the levels that all cells have, of factors that are not in the analysis
     * @param looks numbers the cells, so that a condition looks the same in every plot
     */
    public static String of(
            Analysis analysis,
            Map<String, String> shared,
            ToIntFunction<Map<String, String>> looks,
            String valueTitle,
            PlotCaption caption) {
        ConditionPlot plot = new ConditionPlot(analysis, shared, looks);
        double right = plot.left + plot.slot * plot.cells.size();
        plot.svg.group("transform", "translate(" + Svg.point(plot.left - plot.axis.left(), 0) + ")");
        plot.axis.draw(plot.svg, valueTitle, right - plot.left + plot.axis.left());
        plot.svg.endGroup();
        plot.drawParticipants();
        for (int index = 0; index < plot.cells.size(); index++) {
            plot.axis.drawMean(
                    plot.svg,
                    plot.centre(index) + plot.spread() + 6,
                    plot.cells.get(index).summary(),
                    plot.looks.get(index));
        }
        return plot.svg.finish(right + 12, plot.drawLabels() + 12, caption);
    }

    /** The values in the order in which their dots are drawn, which are the plot's only circles. */
    public static List<Observation> dotsOf(Analysis analysis) {
        Map<Map<String, String>, Integer> places = placesOf(analysis);
        return analysis.values().stream()
                .sorted(Comparator.comparing(Observation::participant)
                        .thenComparing(value -> places.getOrDefault(value.levels(), 0)))
                .toList();
    }

    private static Map<Map<String, String>, Integer> placesOf(Analysis analysis) {
        Map<Map<String, String>, Integer> places = new HashMap<>();
        analysis.cells().forEach(cell -> places.put(cell.levels(), places.size()));
        return places;
    }

    private void drawParticipants() {
        Map<Map<String, String>, Integer> places = placesOf(analysis);
        Map<String, List<Observation>> byParticipant = dotsOf(analysis).stream()
                .collect(Collectors.groupingBy(Observation::participant, LinkedHashMap::new, Collectors.toList()));
        double opacity =
                Math.max(0.08, Math.min(0.55, 4.0 / Math.sqrt(analysis.values().size())));
        int count = 0;
        for (List<Observation> own : byParticipant.values()) {
            // Steps of the golden ratio spread any number of participants evenly, and the same way every time.
            double shift = spread() * ((0.5 + 0.618034 * count++) % 1 * 1.4 - 1.2);
            StringBuilder line = new StringBuilder();
            int before = -1;
            for (Observation value : own) {
                int index = Objects.requireNonNull(places.get(value.levels()));
                double x = centre(index) + shift;
                double y = axis.y(value.value());
                line.append(before >= 0 && endOfRun(before, factors.size() - 2) > index ? 'L' : 'M')
                        .append(Svg.point(x, y));
                before = index;
                String colour = looks.get(index).colour();
                svg.shape("circle", "cx", x, "cy", y, "r", 3, "fill", colour, "opacity", opacity);
            }
            if (own.size() > 1) {
                svg.shape("path", "d", line, "fill", "none", "stroke", "#6b7a83", "opacity", opacity / 2);
            }
        }
    }

    /** The last factor's levels stand under the plot, and each earlier factor's span theirs. Returns the last baseline. */
    private double drawLabels() {
        double bottom = ValueAxis.BOTTOM;
        for (int depth = factors.size() - 1; depth >= 0; depth--) {
            double y = bottom + 24;
            List<String> factor = Svg.wrapped(factors.get(depth), WIDEST_LABEL);
            int lines = factor.size();
            svg.lines(left - 8, y, "end", factor, "fill", Svg.MUTED, "font-style", "italic");
            for (int from = 0; from < cells.size(); from = endOfRun(from, depth)) {
                double begin = left + slot * from;
                double end = left + slot * endOfRun(from, depth);
                List<String> label = Svg.wrapped(label(from, depth), end - begin - LABEL_GAP + 1);
                lines = Math.max(lines, label.size());
                svg.lines((begin + end) / 2, y, "middle", label);
                if (depth < factors.size() - 1) {
                    svg.line(begin + 6, y - 16, end - 6, y - 16, Svg.MUTED, 1);
                }
            }
            bottom = y + Svg.LINE_HEIGHT * (lines - 1);
        }
        return bottom;
    }

    private static double widthOf(String name) {
        return Svg.widest(Svg.wrapped(name, WIDEST_LABEL));
    }

    /** The first later cell that differs in one of the factors up to this one. */
    private int endOfRun(int from, int depth) {
        int end = from + 1;
        while (end < cells.size() && agree(cells.get(from), cells.get(end), depth)) {
            end++;
        }
        return end;
    }

    private boolean agree(Analysis.Cell one, Analysis.Cell other, int depth) {
        return factors.subList(0, Math.max(0, depth + 1)).stream()
                .allMatch(factor ->
                        Objects.equals(one.levels().get(factor), other.levels().get(factor)));
    }

    private String label(int cell, int depth) {
        String factor = factors.get(depth);
        return cells.get(cell).levels().getOrDefault(factor, shared.getOrDefault(factor, ""));
    }

    private double centre(int cell) {
        return left + slot * (cell + 0.5) - 3;
    }

    private double spread() {
        return Math.min(14, slot / 6);
    }
}
