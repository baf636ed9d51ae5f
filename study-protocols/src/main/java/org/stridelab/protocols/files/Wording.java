package org.stridelab.protocols.files;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Pieces of messages about what somebody typed. */
public final class Wording {
    private static final int LONGEST_QUOTE = 60;
    private static final int MOST_LISTED = 20;

    private Wording() {}

    /** The text in quotes, shortened and with control characters made visible. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cntrl}", "?") + '"';
    }

    /** A question that offers the valid name which is like what was typed. A wild guess would mislead, so else it lists them. */
    public static String didYouMean(String typed, Collection<String> valid) {
        return question(typed, valid)
                .orElseGet(() -> valid.isEmpty()
                        ? "none is allowed here"
                        : valid.size() > MOST_LISTED
                                ? "none has a name like it"
                                : "choose from " + String.join(", ", valid));
    }

    /** The same for the keys of an object. */
    static String didYouMeanOrList(String typed, List<String> valid) {
        return question(typed, valid).orElseGet(() -> "the keys here are " + String.join(", ", valid));
    }

    private static Optional<String> question(String typed, Collection<String> valid) {
        return Spelling.nearest(typed, valid).map(name -> "did you mean " + quote(name) + "?");
    }
}
