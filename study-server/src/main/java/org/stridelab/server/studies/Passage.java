package org.stridelab.server.studies;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.List;

/** A run of an edited text: one that was kept, or else one that was removed and one that was added in its place. */
public record Passage(String kept, String removed, String added) {
    private static final int CONTEXT = 8;
    private static final int MAX_WORDS = 20_000;

    /** The edits, with a few words around each. */
    public static List<Passage> between(String from, String to) {
        // A table of orders has too many words to compare, and its lines are short.
        String between = (from + to).split("\\s", -1).length > MAX_WORDS ? "(?<=\n)" : "(?<=\\s)(?=\\S)";
        List<AbstractDelta<String>> deltas = DiffUtils.diff(
                        List.of(from.split(between)),
                        List.of(to.split(between)),
                        new MyersDiffWithLinearSpace<>(
                                (one, other) -> one.strip().equals(other.strip())),
                        null,
                        true)
                .getDeltas();
        List<Passage> passages = new ArrayList<>();
        for (AbstractDelta<String> delta : deltas) {
            String before = String.join("", delta.getSource().getLines());
            String after = String.join("", delta.getTarget().getLines());
            Passage last = passages.isEmpty() ? null : passages.get(passages.size() - 1);
            if (delta.getType() == DeltaType.EQUAL) {
                passages.add(new Passage(shortened(delta.getTarget().getLines()), "", ""));
            } else if (last != null && last.kept().isEmpty()) {
                // Words that were removed and added side by side are one change.

                passages.set(passages.size() - 1, new Passage("", last.removed() + before, last.added() + after));
            } else {
                passages.add(new Passage("", before, after));
            }
        }
        return passages;
    }

    private static String shortened(List<String> words) {
        return words.size() <= 3 * CONTEXT
                ? String.join("", words)
                : String.join("", words.subList(0, CONTEXT)) + "[…] "
                        + String.join("", words.subList(words.size() - CONTEXT, words.size()));
    }
}
