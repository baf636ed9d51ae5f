package org.stridelab.protocols.study;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Settings;

/**
 * Something that a study varies.
 *
 * @param within whether each participant meets every level, and not just one
 * @param blocked whether it is held constant while the other within-subject factors vary
 * @param bySession whether it is a within-subject factor whose levels are the sessions, one after the other
 */
public record Factor(String name, boolean within, boolean blocked, boolean bySession, List<Level> levels) {
    public record Level(String name, Settings settings) {}

    /** Whether the participant's order decides when they meet each level. */
    public boolean isOrdered() {
        return within && !bySession;
    }

    public List<String> levelNames() {
        return levels.stream().map(Level::name).toList();
    }

    /** The settings that its levels set, as often as they do. */
    Stream<String> settingKeys() {
        return levels.stream().flatMap(level -> level.settings().values().keySet().stream());
    }
}
