package org.stridelab.protocols.files;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Pieces of messages about what somebody typed. */
public final class Wording {
    private static final int LONGEST_QUOTE = 60;
    private static final int MAX_LISTED = 20;
    private static final int MAX_NAMED = 8;

    private Wording() {}

    /** The text in quotes, shortened and with control characters made visible. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cntrl}", "?") + '"';
    }

    /** The first few texts in quotes, and how many more there are. */
    public static String quoted(List<String> texts) {
        return listed(texts.stream().map(Wording::quote).toList());
    }

    /** The first few lines, and how many more there are. */
    public static String lines(List<Integer> lines) {
        return listed(lines.stream().map(line -> "line " + line).toList());
    }

    /** The first few, and how many more there are. */
    public static String listed(List<String> items) {
        return items.size() <= MAX_NAMED
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, MAX_NAMED)) + " and " + (items.size() - MAX_NAMED) + " more";
    }

    /** A question that offers the valid name which is like what was typed. A wild guess would mislead, so else it lists them. */
    public static String didYouMean(String typed, Collection<String> valid) {
        return didYouMean(
                typed,
                valid,
                valid.isEmpty()
                        ? "none is allowed here"
                        : valid.size() > MAX_LISTED
                                ? "none has a name like it"
                                : "choose from " + String.join(", ", valid));
    }

    static String didYouMean(String typed, Collection<String> valid, String otherwise) {
        return Spelling.nearest(typed, valid)
                .map(name -> "did you mean " + quote(name) + "?")
                .orElse(otherwise);
    }

    public static String capitalised(String words) {
        return words.isEmpty() ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
