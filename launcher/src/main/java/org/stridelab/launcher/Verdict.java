package org.stridelab.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.server.ingest.Replayer;

/** What verification found out about one attempt. It is verified only if nothing differs and nothing was left out. */
final class Verdict {
    private static final int MAX_SHOWN = 12;

    private final String subject;
    private final Set<String> differences = new LinkedHashSet<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<List<String>> wrongCells = new HashSet<>();
    private int frames;
    private int events;

    Verdict(String subject) {
        this.subject = subject;
    }

    void differs(String sentence) {
        differences.add(sentence);
    }

    /** {@code source} says where the right value comes from, such as "recomputed". */
    void compare(String what, Object stored, String source, Object right) {
        if (!stored.equals(right)) {
            differs(what + ": stored " + shown(stored) + ", " + source + " " + shown(right));
        }
    }

    /** A wrong condition is in every row of every table, and is named once. */
    boolean isNew(List<String> wrongCell) {
        return wrongCells.add(wrongCell);
    }

    void leavesOut(String why) {
        gaps.add(why);
    }

    /** Data that came in between two downloads differs from itself, so what was found means nothing. */
    void discard(String why) {
        differences.clear();
        leavesOut(why);
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    void count(int moreFrames, int moreEvents) {
        frames += moreFrames;
        events += moreEvents;
    }

    boolean hasDifferences() {
        return !differences.isEmpty();
    }

    Replayer.Finding finding() {
        ReplayState state =
                hasDifferences() ? ReplayState.FAILED : isVerified() ? ReplayState.VERIFIED : ReplayState.UNVERIFIED;
        return new Replayer.Finding(
                state,
                (hasDifferences() ? differences : gaps).stream().findFirst().orElse(""));
    }

    boolean isVerified() {
        return differences.isEmpty() && gaps.isEmpty();
    }

    int frames() {
        return frames;
    }

    int events() {
        return events;
    }

    /** Prints nothing where there is nothing to say. */
    void print(Terminal terminal) throws IOException {
        List<String> lines = new ArrayList<>();
        differences.stream().limit(MAX_SHOWN).forEach(lines::add);
        if (differences.size() > MAX_SHOWN) {
            lines.add("and " + (differences.size() - MAX_SHOWN) + " more");
        }
        lines.addAll(gaps);
        lines.addAll(notes);
        lines.replaceAll(line -> "  " + line.replaceAll("\\p{Cntrl}", " "));
        if (!lines.isEmpty()) {
            terminal.result((hasDifferences() ? "DIFFERS: " : isVerified() ? "Note: " : "NOT CHECKED: ") + subject);
            terminal.result(String.join("\n", lines));
        }
    }

    private static String shown(Object value) {
        return value.toString().isEmpty() ? "nothing" : value.toString();
    }
}
