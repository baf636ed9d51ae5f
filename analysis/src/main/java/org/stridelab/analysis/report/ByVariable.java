package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Comparison;
import org.stridelab.analysis.cohort.Lap;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.TrialVariables;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.export.ListColumns;
import org.stridelab.analysis.measures.TrialMeasure;
import org.stridelab.analysis.plots.ConditionPlot;
import org.stridelab.analysis.plots.PlotCaption;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Layout;
import org.stridelab.analysis.statistics.MeanAngle;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.files.Prose;

/** A measure with each variable of the trial lists as one more within-subject factor. */
record ByVariable(Sample sample, Comparison comparison, List<String> marks, ParticipantNames mentions) {

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        comparison
                .variable()
                .origin()
                .measure()
                // Which values a stop left out is a matter of their order.
                .filter(column -> !column.measure().summed())
                .ifPresent(column ->
                        sample.study().variables().forEach((name, values) -> blocks.addAll(by(name, values, column))));
        return blocks;
    }

    private List<Block> by(String name, List<String> written, TrialMeasure column) {
        List<Observation> readings = sample.laps()
                .filter(Lap::counted)
                .filter(TrialVariables.comparable(sample, column.measure()))
                .filter(lap -> !comparison.leftOut().containsKey(lap.participant()))
                .flatMap(lap -> readingOf(lap, name, column))
                .toList();
        List<String> values = written.stream()
                .filter(value -> readings.stream()
                        .anyMatch(one -> value.equals(one.levels().get(name))))
                .toList();
        if (values.size() < 2 || values.size() > ListColumns.MAX_LEVELS) {
            return List.of();
        }
        Layout design = comparison.analysis().layout();
        Map<String, List<String>> levels = new LinkedHashMap<>(design.levels());
        levels.put(name, values);
        List<String> within =
                Stream.concat(design.within().stream(), Stream.of(name)).toList();
        Layout layout = new Layout(design.between(), within, levels);
        List<Observation> tested = column.measure().isAngle() ? MeanAngle.ofEach(readings) : readings;
        Analysis analysis = comparison.analysis().incomplete()
                ? Analysis.ofIncompleteBlocks(layout, tested)
                : Analysis.of(layout, tested);
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading("By the variable " + name)));
        if (analysis.cells().isEmpty()) {
            blocks.add(new Block.Remark(String.join(" ", analysis.notes())));
        } else {
            addResults(blocks, name, analysis);
        }
        return blocks;
    }

    private void addResults(List<Block> blocks, String name, Analysis analysis) {
        Variable variable = comparison.variable();
        Function<Map<String, String>, Map<String, String>> condition = cell -> {
            Map<String, String> levels = new HashMap<>(comparison.factors().whole(cell));
            levels.remove(name);
            return levels;
        };
        Function<Map<String, String>, String> words = cell -> Stream.of(
                        condition.apply(cell).isEmpty() ? "" : sample.nameOf(condition.apply(cell)),
                        cell.containsKey(name) ? name + " = " + cell.get(name) : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" with "));
        if (AngleWords.areTooSpread(variable, analysis)) {
            blocks.add(Block.Sentence.of(
                    "On the circle, with " + name, marks, AngleWords.onTheCircle(variable, analysis, words)));
            return;
        }
        String svg = ConditionPlot.of(
                analysis,
                comparison.factors().sole(),
                cell -> sample.placeOf(condition.apply(cell)),
                variable.name().axis(),
                new PlotCaption(variable.name().title() + " by " + name, marks));
        int lacking = analysis.dropped().size();
        blocks.add(new Block.Figure(
                List.of(new Block.Plot(
                        variable.name().id() + "-by-" + name, svg, mentions.dots(ConditionPlot.dotsOf(analysis)))),
                "Dots are each participant's means over their trials with a value. N = " + analysis.participants()
                        + (lacking == 0
                                ? "."
                                : ", without " + Prose.count(lacking, "participant")
                                        + " who lacked one of the values.")));
        for (Block.Sentence statement : new ResultWords(analysis, variable.name(), words).statements(variable.kind())) {
            blocks.add(Block.Sentence.of(
                    statement.label() + ", with " + name, marks, statement.text() + AngleWords.caveat(variable)));
        }
        List<Block> tables = new ArrayList<>();
        for (Block block : TestTables.of(analysis, words)) {
            tables.addAll(block instanceof Block.Fold fold ? fold.blocks() : List.of(block));
        }
        blocks.add(new Block.Fold("Descriptives and tests with " + name, tables));
        AnalyzeLine.of(variable, analysis).ifPresent(blocks::add);
    }

    private static Stream<Observation> readingOf(Lap lap, String name, TrialMeasure column) {
        String value = lap.trial().variables().get(name);
        if (value == null) {
            return Stream.empty();
        }
        Map<String, String> levels = new HashMap<>(lap.levels());
        levels.put(name, value);
        return lap.summary().get(column).stream()
                .mapToObj(number ->
                        new Observation(lap.participant(), levels, lap.trial().position(), number));
    }
}
