package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.Comparison;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Layout;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.study.Study;

/**
 * Where each session has one of two conditions, one day can carry over into the next. So the conditions are compared again in
 * each session alone, between participants, and the sessions and orders with each other.
 */
record Crossover(Sample sample, Comparison comparison, List<String> marks) {
    /** No factor can have these names. */
    private static final String SESSION = "session";

    private static final String ORDER = "order of conditions";

    static boolean isOne(Study study) {
        return study.sessions().count() == 2
                && !study.sessions().repeats()
                && study.design().withinConditions().size() == 2
                && !study.leavesConditionsOut()
                && !study.orders().shape().repeats();
    }

    List<Block> blocks() {
        Layout layout = comparison.analysis().layout();
        if (!isOne(sample.study()) || layout.within().isEmpty()) {
            return List.of();
        }
        List<Observation> readings = comparison.readings();
        Map<String, String> firsts = new HashMap<>();
        readings.stream()
                .filter(reading -> reading.position() == 1)
                .forEach(reading -> firsts.put(
                        reading.participant(),
                        layout.within().stream().map(reading.levels()::get).collect(Collectors.joining("+"))
                                + " first"));
        if (firsts.values().stream().distinct().count() < 2) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading("By session and order")));
        Layout allBetween = new Layout(layout.factors(), List.of(), layout.levels());
        for (int session : List.of(1, 2)) {
            List<Observation> own = readings.stream()
                    .filter(reading -> reading.position() == session)
                    .toList();
            blocks.add(sentence("Session " + session + " alone", Analysis.of(allBetween, own), sample::nameOf));
        }
        blocks.add(sentence(
                "Session and order", bySession(layout, readings, firsts), cell -> String.join(", ", cell.values())));
        blocks.add(
                new Block.Remark(
                        "The interaction of order and session is the difference between the conditions again."
                                + " An effect of the order alone suggests that the first session carried over into the second."));
        return blocks;
    }

    private static Analysis bySession(Layout layout, List<Observation> readings, Map<String, String> firsts) {
        List<Observation> relabelled = new ArrayList<>();
        for (Observation reading : readings) {
            Map<String, String> levels = new HashMap<>(reading.levels());
            levels.put(SESSION, SESSION + " " + reading.position());
            levels.put(ORDER, firsts.getOrDefault(reading.participant(), ""));
            relabelled.add(new Observation(reading.participant(), levels, reading.value()));
        }
        Map<String, List<String>> levels = new LinkedHashMap<>(layout.levels());
        levels.put(SESSION, List.of(SESSION + " 1", SESSION + " 2"));
        levels.put(ORDER, firsts.values().stream().distinct().sorted().toList());
        List<String> between = new ArrayList<>(layout.between());
        between.add(ORDER);
        return Analysis.of(new Layout(between, List.of(SESSION), levels), relabelled);
    }

    /** By means or by ranks, whichever the variable's results lead with. */
    private Block sentence(String label, Analysis analysis, Function<Map<String, String>, String> cellName) {
        String text = new ResultWords(analysis, comparison.variable().name(), cellName)
                .statements(comparison.variable().kind())
                .get(0)
                .text();
        return Block.Sentence.of(label, marks, text + AngleWords.caveat(comparison.variable()));
    }
}
