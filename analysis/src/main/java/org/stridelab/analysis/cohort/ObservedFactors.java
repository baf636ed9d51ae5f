package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.analysis.statistics.Layout;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.Factor;

/**
 * The part of a design that has values. A level without any would drop every participant, so it is set aside, and so is a
 * factor of which one level remains.
 *
 * @param absent the levels that were set aside, by factor
 * @param sole the one level that remains, by factor
 */
public record ObservedFactors(Layout layout, Map<String, List<String>> absent, Map<String, String> sole) {
    static ObservedFactors of(Design design, boolean withWithin, List<Observation> readings) {
        Set<Map<String, String>> present =
                readings.stream().map(Observation::levels).collect(Collectors.toSet());
        List<String> between = new ArrayList<>();
        List<String> within = new ArrayList<>();
        Map<String, List<String>> levels = new LinkedHashMap<>();
        Map<String, List<String>> absent = new LinkedHashMap<>();
        Map<String, String> sole = new LinkedHashMap<>();
        for (Factor factor : design.factors()) {
            // What is asked in every session, outside the conditions, has the session's level.
            if (factor.within() && !withWithin && present.stream().noneMatch(cell -> cell.containsKey(factor.name()))) {
                continue;
            }
            List<String> kept = new ArrayList<>();
            for (Factor.Level level : factor.levels()) {
                if (present.stream().anyMatch(cell -> level.name().equals(cell.get(factor.name())))) {
                    kept.add(level.name());
                } else {
                    absent.computeIfAbsent(factor.name(), unused -> new ArrayList<>())
                            .add(level.name());
                }
            }
            if (kept.size() > 1) {
                (factor.within() ? within : between).add(factor.name());
                levels.put(factor.name(), kept);
            } else if (kept.size() == 1) {
                sole.put(factor.name(), kept.get(0));
            } else if (!readings.isEmpty()) {
                // The values are taken across this factor's levels.
                absent.remove(factor.name());
            }
        }
        return new ObservedFactors(new Layout(between, within, levels), absent, sole);
    }

    /** A cell's levels with those that all cells share, which name it and give it its colour. */
    public Map<String, String> whole(Map<String, String> cell) {
        Map<String, String> whole = new LinkedHashMap<>(sole);
        whole.putAll(cell);
        return whole;
    }

    /** Whether none of these levels was set aside. */
    public boolean covers(Map<String, String> levels) {
        return levels.entrySet().stream()
                .noneMatch(
                        level -> absent.getOrDefault(level.getKey(), List.of()).contains(level.getValue()));
    }

    public List<String> absentLevels() {
        return absent.values().stream().flatMap(List::stream).toList();
    }
}
