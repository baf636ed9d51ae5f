package org.stridelab.protocols.files;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Pieces of messages about what somebody typed. */
public final class Wording {
    private static final int LONGEST_QUOTE = 60;

    private Wording() {}

    /** The text in quotes, shortened and with control characters made visible. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cntrl}", "?") + '"';
    }

    /** A question that offers the valid name nearest to what was typed. */
    public static String didYouMean(String typed, Collection<String> valid) {
        String shortened = typed.substring(0, Math.min(typed.length(), LONGEST_QUOTE));
        return valid.stream()
                .min(Comparator.comparingInt(name -> likeness(shortened, name)))
                .map(name -> "did you mean " + quote(name) + "?")
                .orElse("none is allowed here");
    }

    /** The same where a valid name is close; a wild guess would mislead, so otherwise all of them. */
    static String didYouMeanOrList(String typed, List<String> valid) {
        return typed.length() < LONGEST_QUOTE
                        && valid.stream()
                                .anyMatch(name ->
                                        likeness(typed, name) <= Math.max(typed.length(), name.length()) * 2 / 3)
                ? didYouMean(typed, valid)
                : "the keys here are " + String.join(", ", valid);
    }

    /** People often leave out a setting's prefix, so the part after the dot is compared too. */
    private static int likeness(String typed, String name) {
        String bare = name.substring(name.indexOf('.') + 1);
        return Math.min(editDistance(typed, name), editDistance(typed, bare) + 1);
    }

    private static int editDistance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] current = new int[b.length() + 1];
            current[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                // A replacement costs two, so that a shortened name stays nearest to its full form.
                int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 2);
                current[j] = Math.min(replaced, Math.min(previous[j], current[j - 1]) + 1);
            }
            previous = current;
        }
        return previous[b.length()];
    }
}
