package org.stridelab.protocols.files;

import java.util.Collection;
import java.util.List;

/** Pieces of English sentences. */
public final class Prose {
    private static final List<String> SMALL =
            List.of("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine");

    private Prose() {}

    /** Such as "a, b and c". */
    public static String list(Collection<?> things) {
        List<String> words = things.stream().map(Object::toString).toList();
        return words.size() < 2
                ? String.join("", words)
                : String.join(", ", words.subList(0, words.size() - 1)) + " and " + words.get(words.size() - 1);
    }

    /** Such as "1 lap" or "3 laps". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as "one lap" or "12 laps": APA style spells counts below ten. */
    public static String spelled(int number, String noun) {
        return (number < SMALL.size() ? SMALL.get(number) : Integer.toString(number)) + " " + noun
                + (number == 1 ? "" : "s");
    }

    /** A list of parts that may have commas or an "and" of their own. */
    public static String series(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                        || parts.stream()
                                .noneMatch(part -> part.replaceAll("\\(.*?\\)|\\[.*?\\]", "")
                                        .matches(".*(, | and ).*"))
                ? list(parts)
                : String.join("; ", parts.subList(0, last)) + "; and " + parts.get(last);
    }

    public static String quoted(String name) {
        return "“" + name + "”";
    }
}
