package org.stridelab.protocols.session;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The condition that something belongs to.
 *
 * @param position its place in the order, from 1; 0 outside the conditions
 * @param condition empty outside the conditions, where the levels are those of the participant's group
 */
public record Occasion(int position, String condition, Map<String, String> levels) {
    public Occasion {
        levels = Collections.unmodifiableSortedMap(new TreeMap<>(levels));
    }
}
