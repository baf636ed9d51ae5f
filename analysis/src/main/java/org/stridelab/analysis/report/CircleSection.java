package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stridelab.analysis.cohort.Plotted;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.plots.CirclePlot;
import org.stridelab.analysis.plots.PlotCaption;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.MeanAngle;
import org.stridelab.analysis.statistics.Observation;

/** An angle on a circle for each condition. */
final class CircleSection {
    private CircleSection() {}

    static List<Block> of(Plotted plotted) {
        Sample sample = plotted.sample();
        Variable.Name name = plotted.variable().name();
        List<Block.Plot> plots = new ArrayList<>();
        List<Block.Row> rows = new ArrayList<>();
        sample.inConditions(plotted.variable().readings().stream(), Observation::levels)
                .forEach((levels, readings) -> {
                    String condition = sample.nameOf(levels);
                    double[] angles =
                            readings.stream().mapToDouble(Observation::value).toArray();
                    double[] means = MeanAngle.ofEach(readings).stream()
                            .mapToDouble(Observation::value)
                            .toArray();
                    PlotCaption caption = new PlotCaption(name.title() + " in " + condition, plotted.marks());
                    plots.add(new Block.Plot(
                            name.id() + "-" + (plots.size() + 1),
                            CirclePlot.of(condition, sample.placeOf(levels), angles, means, caption)));
                    MeanAngle mean = MeanAngle.of(Arrays.stream(angles));
                    boolean cancel = Double.isNaN(mean.degrees());
                    rows.add(Block.Row.of(
                            condition,
                            readings.stream()
                                    .map(Observation::participant)
                                    .distinct()
                                    .count(),
                            angles.length,
                            cancel ? TestTables.NONE : Apa.number(mean.degrees()),
                            cancel ? TestTables.NONE : Apa.number(mean.sdDegrees()),
                            Apa.proportion(mean.length()),
                            Apa.number(Arrays.stream(angles)
                                    .map(angle -> Math.abs(Math.IEEEremainder(angle, 360)))
                                    .average()
                                    .orElseThrow())));
                });
        return List.of(
                new Block.Figure(
                        plots,
                        "The top is 0°. Bars count the trials in steps of 5°, and marks are the participants' means. The arrow is the mean of all trials. "
                                + "Its length is R: it reaches the circle if all angles are the same."),
                new Block.Table(
                        "On the circle, over all counted trials",
                        List.of("Condition", "Participants", "Trials", "Mean (°)", "SD (°)", "R", "Mean size (°)"),
                        1,
                        rows));
    }
}
