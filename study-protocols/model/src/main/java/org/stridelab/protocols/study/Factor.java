package org.stridelab.protocols.study;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Settings;

/**
 * Something that a study varies.
 *
 * @param within whether each participant meets every level, and not just one
 * @param blocked whether it is held constant while the other within-subject factors vary
 */
public record Factor(String name, boolean within, boolean blocked, List<Level> levels) {
    public record Level(String name, Settings settings) {}

    /** The settings that its levels set, as often as they do. */
    Stream<String> settingKeys() {
        return levels.stream().flatMap(level -> level.settings().values().keySet().stream());
    }
}
