package org.stridelab.protocols.study;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.settings.Settings;

/**
 * One level of each of some factors.
 *
 * @param levels level names by factor name
 * @param settings what those levels set
 */
public record Condition(Map<String, String> levels, Settings settings) {
    static final Condition NONE = new Condition(Map.of(), Settings.NONE);

    public Condition {
        levels = Collections.unmodifiableMap(new LinkedHashMap<>(levels));
    }

    /** The levels' names joined by "+"; "default" where nothing varies. */
    public String name() {
        return levels.isEmpty() ? "default" : String.join("+", levels.values());
    }

    /** Every combination of the factors' levels; the last factor varies fastest. */
    static List<Condition> cross(List<Factor> factors) {
        List<Condition> crossed = List.of(NONE);
        for (Factor factor : factors) {
            crossed = crossed.stream()
                    .flatMap(outer -> factor.levels().stream()
                            .map(level ->
                                    outer.and(new Condition(Map.of(factor.name(), level.name()), level.settings()))))
                    .toList();
        }
        return crossed;
    }

    Condition and(Condition other) {
        Map<String, String> both = new LinkedHashMap<>(levels);
        both.putAll(other.levels);
        return new Condition(both, settings.with(other.settings));
    }

    /** The same, with its levels in the order in which the study lists its factors. */
    Condition inOrderOf(List<Factor> factors) {
        Map<String, String> ordered = new LinkedHashMap<>();
        for (Factor factor : factors) {
            String level = levels.get(factor.name());
            if (level != null) {
                ordered.put(factor.name(), level);
            }
        }
        return new Condition(ordered, settings);
    }
}
