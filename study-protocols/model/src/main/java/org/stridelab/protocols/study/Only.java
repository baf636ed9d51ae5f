package org.stridelab.protocols.study;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Where a step or a phase runs.
 *
 * @param levels by a factor's name, those of its levels that have it; under {@link #SESSION}, the sessions' numbers
 */
public record Only(Map<String, Set<String>> levels) {
    /** No factor can have this name. */
    public static final String SESSION = "session";

    static final Only EVERYWHERE = new Only(Map.of());

    /** What is not named, as the session may not be, can be anything. */
    boolean admits(Map<String, String> situation) {
        for (Map.Entry<String, Set<String>> limit : levels.entrySet()) {
            String level = situation.get(limit.getKey());
            if (level != null && !limit.getValue().contains(level)) {
                return false;
            }
        }
        return true;
    }

    /** The same, in this situation alone. */
    Only in(Map<String, String> situation) {
        Map<String, Set<String>> narrowed = new LinkedHashMap<>(levels);
        situation.forEach((name, level) -> narrowed.put(name, Set.of(level)));
        return new Only(Collections.unmodifiableMap(narrowed));
    }
}
