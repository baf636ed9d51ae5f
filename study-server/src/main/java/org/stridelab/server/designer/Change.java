package org.stridelab.server.designer;

import java.util.List;
import java.util.stream.Collectors;
import org.stridelab.server.studies.Passage;

/**
 * One difference between two versions, in words.
 *
 * @param path of what has changed
 * @param from empty for what was added
 * @param to empty for what was removed
 */
record Change(String path, String what, String from, String to) {
    private static final int SHORT = 70;
    private static final int MAX_LINES = 25;

    boolean concerns(String conflict) {
        return path.equals(conflict) || path.startsWith(conflict + ".") || path.startsWith(conflict + "[");
    }

    /** A table of hundreds of orders is not read here. */
    public String shortened(String text) {
        long lines = text.lines().count();
        return lines <= MAX_LINES
                ? text
                : text.lines()
                        .limit(MAX_LINES)
                        .collect(Collectors.joining("\n", "", "\n… and " + (lines - MAX_LINES) + " more lines"));
    }

    public boolean isLong() {
        return from.length() + to.length() > SHORT || (from + to).contains("\n");
    }

    /** For a long text that was edited, the edits with a few words around each; else none. */
    public List<Passage> passages() {
        return Math.min(from.length(), to.length()) <= SHORT / 2 ? List.of() : Passage.between(from, to);
    }
}
