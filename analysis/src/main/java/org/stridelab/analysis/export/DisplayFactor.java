package org.stridelab.analysis.export;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A factor whose levels are run on different displays, which are then meant to be compared. A study file cannot say so,
 * since the display is the station's, so it is read from who ran what.
 *
 * @param sources the usual input source, by level
 */
public record DisplayFactor(String name, Map<String, String> sources) {
    /** With fewer participants in a level, chance alone would often line the displays up with the levels. */
    private static final int FEWEST = 3;
    /** One who was put at the wrong station must not undo the comparison. */
    private static final double USUAL_SHARE = 0.8;

    static Optional<DisplayFactor> of(List<String> factors, List<CohortData.Attempt> counted) {
        return factors.stream().flatMap(factor -> of(factor, counted).stream()).findFirst();
    }

    boolean explains(CohortData.Attempt attempt) {
        return attempt.opening()
                .inputSource()
                .equals(sources.get(attempt.trial().levels().getOrDefault(name, "")));
    }

    private static Optional<DisplayFactor> of(String factor, List<CohortData.Attempt> counted) {
        Map<String, Map<String, Set<String>>> people = new TreeMap<>();
        for (CohortData.Attempt attempt : counted) {
            String level = attempt.trial().levels().get(factor);
            if (level != null) {
                people.computeIfAbsent(level, unused -> new HashMap<>())
                        .computeIfAbsent(attempt.opening().inputSource(), unused -> new HashSet<>())
                        .add(attempt.participant());
            }
        }
        Map<String, String> usual = new TreeMap<>();
        people.forEach((level, bySource) -> {
            int all = bySource.values().stream().mapToInt(Set::size).sum();
            bySource.forEach((source, who) -> {
                if (who.size() >= FEWEST && who.size() >= USUAL_SHARE * all) {
                    usual.put(level, source);
                }
            });
        });
        return usual.size() == people.size() && Set.copyOf(usual.values()).size() > 1
                ? Optional.of(new DisplayFactor(factor, usual))
                : Optional.empty();
    }
}
