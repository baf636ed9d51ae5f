package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Condition;

/**
 * One variable, analysed as the study's design asks.
 *
 * @param leftOut why, by the label of everybody who started and is not in the analysis
 */
public record Comparison(Variable variable, ObservedFactors factors, Analysis analysis, Map<String, String> leftOut) {
    public static Comparison of(Sample sample, Variable variable) {
        ObservedFactors factors =
                ObservedFactors.of(sample.study().design(), variable.kind().perCondition(), variable.readings());
        Analysis analysis = analyse(sample, variable, factors, variable.readings());
        Comparison comparison = new Comparison(variable, factors, analysis, new LinkedHashMap<>());
        Set<String> analysed =
                analysis.values().stream().map(Observation::participant).collect(Collectors.toSet());
        Map<String, List<Observation>> readings =
                variable.readings().stream().collect(Collectors.groupingBy(Observation::participant));
        for (Person person : sample.people()) {
            if (!analysed.contains(person.code())) {
                List<Observation> own = readings.getOrDefault(person.code(), List.of());
                comparison.leftOut.put(
                        person.code(),
                        person.hasLeft() ? person.member().status() : comparison.gaps(sample, person, own));
            }
        }
        comparison.leftOut.putAll(sample.outside());
        return comparison;
    }

    static Analysis analyse(Sample sample, Variable variable, ObservedFactors factors, List<Observation> readings) {
        return variable.kind().perCondition() && sample.study().leavesConditionsOut()
                ? Analysis.ofIncompleteBlocks(factors.layout(), readings)
                : Analysis.of(factors.layout(), readings);
    }

    /** The readings of those who are in the analysis. */
    public List<Observation> readings() {
        return variable.readings().stream()
                .filter(reading -> !leftOut.containsKey(reading.participant()))
                .toList();
    }

    /** Whether all who are in the analysis have one and the same value. */
    public boolean isConstant() {
        return analysis.values().stream()
                        .mapToDouble(Observation::value)
                        .distinct()
                        .count()
                == 1;
    }

    private String gaps(Sample sample, Person person, List<Observation> own) {
        if (!variable.kind().perCondition()) {
            return variable.basis().excuse().of(person, person.group()).orElse("no answer");
        }
        Set<Map<String, String>> had = own.stream().map(Observation::levels).collect(Collectors.toSet());
        List<String> gaps = new ArrayList<>();
        for (Condition condition : sample.conditionsOf(person)) {
            Map<String, String> levels = condition.levels();
            if (factors.covers(levels) && !had.contains(levels)) {
                String why = variable.basis().excuse().of(person, levels).orElseGet(() -> endingOf(person, levels));
                gaps.add(levels.isEmpty() ? why : condition.name() + " " + why);
            }
        }
        return gaps.isEmpty() ? "no value in their group" : String.join("; ", gaps);
    }

    /** That of their last lap in the condition. */
    private String endingOf(Person person, Map<String, String> levels) {
        Lap lap = person.laps().stream()
                .filter(one -> one.trial().position() > 0 && one.levels().equals(levels))
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (lap == null) {
            return "not begun";
        }
        if (lap.sicknessStop()) {
            return lap.ending();
        }
        if (!lap.isMeasured()) {
            return "only practised";
        }
        if (Timing.DURING.label().equals(variable.origin().where().get("timing"))) {
            return "ended before a rating was asked for";
        }
        return variable.origin().measure().isEmpty()
                ? "not answered"
                : lap.ending().equals("complete") ? "has no counted value" : lap.ending();
    }
}
