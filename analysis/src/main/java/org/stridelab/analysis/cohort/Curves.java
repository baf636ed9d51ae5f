package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.measures.TrialLayout;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.analysis.statistics.Psychometric;
import org.stridelab.analysis.statistics.Psychometric.Threshold;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.settings.Plot;
import org.stridelab.protocols.study.Factor;

/** The psychometric curves of a question: for each condition, each participant's and the pooled one. */
public record Curves(Plotted plotted, List<InCondition> conditions) {
    /** {@code position} is the condition's place in their order. */
    public record Own(String participant, int position, Psychometric fit) {}

    public record InCondition(Map<String, String> levels, Psychometric pooled, List<Own> participants) {}

    private static final Map<Threshold, String> WORDS = Map.of(
            Threshold.LOWER,
            "lower threshold",
            Threshold.PSE,
            "point of subjective equality",
            Threshold.UPPER,
            "upper threshold");

    public static Curves of(Plotted plotted) {
        Set<String> ofStimulus = factorsOfStimulus(plotted);
        Map<Map<String, String>, Map<String, List<Lap>>> laps = new HashMap<>();
        for (Lap lap : plotted.laps()) {
            Map<String, String> levels = new TreeMap<>(lap.levels());
            levels.keySet().removeAll(ofStimulus);
            laps.computeIfAbsent(levels, unused -> new TreeMap<>())
                    .computeIfAbsent(lap.participant(), unused -> new ArrayList<>())
                    .add(lap);
        }
        List<InCondition> conditions = new ArrayList<>();
        laps.forEach((levels, people) -> conditions.add(new InCondition(
                levels,
                fit(plotted, people.values().stream().flatMap(List::stream)),
                people.values().stream()
                        .map(own -> new Own(
                                own.get(0).participant(),
                                ofStimulus.isEmpty() ? own.get(0).trial().position() : 0,
                                fit(plotted, own.stream())))
                        .toList())));
        conditions.sort(Comparator.comparing(condition -> plotted.sample().placeOf(condition.levels())));
        return new Curves(plotted, conditions);
    }

    /** Where the levels of a factor are the stimuli, one curve runs through all of them. */
    private static Set<String> factorsOfStimulus(Plotted plotted) {
        Set<String> factors = new HashSet<>();
        for (Factor factor : plotted.sample().study().design().factors()) {
            Collection<Set<Double>> stimuli = plotted.laps().stream()
                    .collect(Collectors.groupingBy(
                            lap -> lap.levels().getOrDefault(factor.name(), ""),
                            Collectors.mapping(lap -> answer(plotted, lap).stimulus(), Collectors.toSet())))
                    .values();
            if (stimuli.stream().allMatch(own -> own.size() == 1)
                    && Set.copyOf(stimuli).size() > 1) {
                factors.add(factor.name());
            }
        }
        return factors;
    }

    private static Psychometric fit(Plotted plotted, Stream<Lap> laps) {
        return Psychometric.of(laps.map(lap -> answer(plotted, lap)).toList());
    }

    private static Psychometric.Answer answer(Plotted plotted, Lap lap) {
        String phase = plotted.declared().phase();
        Plot plot = plotted.declared().plot();
        return new Psychometric.Answer(
                lap.summary().get(phase, plot.over()).orElseThrow(),
                lap.summary().get(phase, plot.of()).orElseThrow() > 0.5);
    }

    /** The three points and the slope of the participants' curves, to be compared like any measure. None if nobody has a curve. */
    public List<Variable> variables() {
        List<Variable> variables = new ArrayList<>();
        for (Threshold point : List.of(Threshold.PSE, Threshold.LOWER, Threshold.UPPER)) {
            long outside = conditions.stream()
                    .flatMap(condition -> condition.participants().stream())
                    .filter(own -> own.fit().outside().contains(point))
                    .count();
            variables.add(variable(
                    point.label(),
                    Objects.requireNonNull(WORDS.get(point)),
                    "The stimulus at which a participant's psychometric curve reaches " + point.percent() + "%.",
                    curve -> curve.at(point),
                    outside == 0 ? List.of() : List.of(Prose.count(outside, "value") + " outside the tested range")));
        }
        variables.add(variable(
                "slope",
                "psychometric slope",
                "The steepness of a participant's psychometric curve, in log odds per unit of the stimulus.",
                Psychometric.Curve::slope,
                List.of()));
        return variables.get(0).readings().isEmpty() ? List.of() : variables;
    }

    private Variable variable(
            String key, String words, String meaning, ToDoubleFunction<Psychometric.Curve> value, List<String> marks) {
        List<Observation> readings = new ArrayList<>();
        for (InCondition condition : conditions) {
            for (Own own : condition.participants()) {
                own.fit()
                        .curve()
                        .ifPresent(curve -> readings.add(new Observation(
                                own.participant(),
                                condition.levels(),
                                own.position(),
                                Decimals.rounded(value.applyAsDouble(curve)))));
            }
        }
        Variable whole = plotted.variable();
        TrialLayout.PhasePlot declared = plotted.declared();
        String id = String.join("-", key, declared.phase(), declared.plot().of());
        return Variable.of(
                new Variable.Name(id, "Thresholds", words + declared.where(), "", meaning),
                whole.kind(),
                whole.origin(),
                readings,
                marks,
                new Variable.Basis(whole.basis().part(), whole.basis().parts(), this::excuse, List.of()));
    }

    private Optional<String> excuse(Person person, Map<String, String> levels) {
        return conditions.stream()
                .filter(condition ->
                        levels.entrySet().containsAll(condition.levels().entrySet()))
                .flatMap(condition -> condition.participants().stream())
                .filter(own -> own.participant().equals(person.code()))
                .findFirst()
                .map(own -> "has no fit, since " + own.fit().whyNone());
    }
}
