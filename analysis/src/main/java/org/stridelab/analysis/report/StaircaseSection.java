package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.export.StaircaseRuns;
import org.stridelab.analysis.export.StaircaseRuns.Run;
import org.stridelab.analysis.plots.PlotCaption;
import org.stridelab.analysis.plots.TracePlot;
import org.stridelab.analysis.plots.TracePlot.Form;
import org.stridelab.analysis.plots.TracePlot.Trace;
import org.stridelab.analysis.plots.TracePlot.Xy;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.settings.Setting;

/** The way of each participant's staircases, with a plot for each condition and staircase. */
record StaircaseSection(Sample sample, ParticipantNames mentions) {
    private static final int MAX_LINES = 40;

    List<Block> blocks() {
        Stream<Run> measured = StaircaseRuns.of(sample.data()).all().stream()
                .filter(run -> !run.last().trial().practice()
                        && sample.person(run.participant())
                                .filter(person -> !person.hasLeft())
                                .isPresent());
        Map<String, List<Run>> panels = new LinkedHashMap<>();
        sample.inConditions(
                        measured.sorted(
                                Comparator.comparing(run -> run.staircase().name())),
                        Run::levels)
                .values()
                .forEach(runs -> runs.forEach(run -> panels.computeIfAbsent(headingOf(run), unused -> new ArrayList<>())
                        .add(run)));
        if (panels.isEmpty()) {
            return List.of(new Block.Remark("No measured staircase has an answer yet."));
        }
        List<Block.Plot> plots = new ArrayList<>();
        panels.forEach((heading, runs) -> {
            String setting = runs.get(0).staircase().setting();
            Stream<Trace> alike = panels.values().stream()
                    .filter(other -> other.get(0).staircase().setting().equals(setting))
                    .flatMap(other -> traces(other).stream());
            String svg = new TracePlot("Trial of the staircase", axisOf(setting), alike)
                    .draw(heading, traces(runs), Map.of(), new PlotCaption("Staircases: " + heading, sample.marks()));
            plots.add(new Block.Plot("staircases-" + (plots.size() + 1), svg));
        });
        List<Block.Row> rows = panels.values().stream()
                .flatMap(runs -> runs.stream().sorted(Comparator.comparing(Run::participant, mentions.order())))
                .map(this::row)
                .toList();
        return List.of(
                new Block.Figure(
                        plots,
                        "Each line is one participant's levels, and crosses are reversals. A mark at a line's end is its threshold, and the dashed "
                                + "line is their mean. The sections under “Staircases” compare the thresholds."),
                new Block.Table(
                        "Each staircase", List.of("Staircase", "Who", "Trials", "Reversals", "Threshold"), 2, rows));
    }

    private List<Trace> traces(List<Run> runs) {
        int style = sample.placeOf(runs.get(0).levels());
        List<Trace> lines = new ArrayList<>();
        List<Xy> reversals = new ArrayList<>();
        List<Xy> thresholds = new ArrayList<>();
        int drawn = Math.min(MAX_LINES, runs.size());
        for (int index = 0; index < drawn; index++) {
            Run run = runs.get(index * runs.size() / drawn);
            lines.add(new Trace(
                    Form.THIN,
                    style,
                    run.points().stream().map(StaircaseSection::place).toList()));
            run.points().stream().filter(StaircaseRuns.Point::reversal).forEach(point -> reversals.add(place(point)));
            thresholdOf(run)
                    .ifPresent(level -> thresholds.add(new Xy(run.points().size() + 1, level)));
        }
        int longest = runs.stream().mapToInt(run -> run.points().size()).max().orElseThrow();
        runs.stream()
                .flatMapToDouble(run -> thresholdOf(run).stream())
                .average()
                .ifPresent(mean ->
                        lines.add(new Trace(Form.GUIDE, style, List.of(new Xy(0, mean), new Xy(longest + 1, mean)))));
        lines.add(new Trace(Form.CROSSES, style, reversals));
        lines.add(new Trace(Form.MARKS, style, thresholds));
        return lines;
    }

    private Block.Row row(Run run) {
        OptionalDouble threshold = thresholdOf(run);
        return Block.Row.of(
                headingOf(run),
                mentions.of(run.participant()),
                run.points().size(),
                run.points().stream().filter(StaircaseRuns.Point::reversal).count(),
                threshold.isPresent() ? CurveSection.number(threshold.getAsDouble()) : TestTables.NONE);
    }

    private static OptionalDouble thresholdOf(Run run) {
        return run.last().counted() ? run.threshold() : OptionalDouble.empty();
    }

    private static Xy place(StaircaseRuns.Point point) {
        return new Xy(point.number(), point.level());
    }

    private String headingOf(Run run) {
        return Prose.quoted(run.staircase().name())
                + (run.levels().isEmpty() ? "" : " in " + Prose.quoted(sample.nameOf(run.levels())));
    }

    private String axisOf(String setting) {
        String unit =
                sample.study().catalogue().find(setting).map(Setting::unit).orElse("");
        return setting + (unit.isEmpty() ? "" : " (" + unit + ")");
    }
}
