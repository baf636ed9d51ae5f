package org.stridelab.analysis.scoring;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes headings and questions apart, so that they can be compared whatever their case and punctuation. */
final class HeadingWords {
    private static final int LONGEST = 1000;
    private static final int STEM = 5;
    private static final int ENOUGH_TO_MISS_ONE = 5;
    private static final Pattern BREAK =
            Pattern.compile("[^\\p{L}\\p{M}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\D)(?=\\d)|(?<=\\d)(?=\\D)");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");

    /** What forms leave out or change without asking anything else. They put their own thing's name for "system". */
    private static final Set<String> FILLING = Set.of(
            ("i you a an the this that of in to with be was were there would think thought find found feel felt very"
                            + " system demand increased")
                    .split(" "));

    private static final Map<String, String> SYNONYMS =
            Map.of("eye strain", "eyestrain", "dizzy", "dizziness", "awkward", "cumbersome", "not at all", "none");

    private HeadingWords() {}

    /** The words and numbers, in lower case: "preSSQ_01" is pre, ssq and 1. */
    static List<String> of(String text) {
        return BREAK.splitAsStream(text.substring(0, Math.min(text.length(), LONGEST)))
                .filter(word -> !word.isEmpty())
                .map(word ->
                        LEADING_ZEROS.matcher(word.toLowerCase(Locale.ROOT)).replaceFirst(""))
                .toList();
    }

    /** What the headings of a numbered series have in common. */
    static List<String> withoutNumbers(String text) {
        return of(text).stream().map(word -> isNumber(word) ? "#" : word).toList();
    }

    static boolean isNumber(String word) {
        return word.length() < 7 && word.chars().allMatch(letter -> letter >= '0' && letter <= '9');
    }

    /** The beginnings of the words that carry the meaning. */
    static List<String> stems(String text) {
        String said = String.join(" ", of(text));
        for (Map.Entry<String, String> synonym : SYNONYMS.entrySet()) {
            said = said.replace(synonym.getKey(), synonym.getValue());
        }
        return Stream.of(said.split(" "))
                .filter(word -> !word.isEmpty() && !FILLING.contains(word))
                .map(word -> word.substring(0, Math.min(word.length(), STEM)))
                .toList();
    }

    /** How many of a question's stems a heading has; 0 if it asks something else, or the opposite. */
    static int shared(List<String> question, List<String> heading) {
        int shared = (int) question.stream().filter(heading::contains).count();
        IntSummaryStatistics span = question.stream()
                .mapToInt(heading::lastIndexOf)
                .filter(at -> at >= 0)
                .summaryStatistics();
        return shared > 0
                        && question.size() - shared <= (question.size() >= ENOUGH_TO_MISS_ONE ? 1 : 0)
                        && question.contains("not")
                                == heading.subList(Math.max(0, span.getMin() - 1), span.getMax() + 1)
                                        .contains("not")
                ? shared
                : 0;
    }
}
