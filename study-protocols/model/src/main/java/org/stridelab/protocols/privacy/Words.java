package org.stridelab.protocols.privacy;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Bundled;

/**
 * A heading, a question or a value as plain words, to be looked up in the lists of words.txt.
 *
 * @param text in lower case and without accents, with a space before and after each word
 */
record Words(String text) {
    private static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}ー]";

    /** Also inside "homePhone", "IPAddress" and "phone2", and around each sign of a script without spaces. */
    private static final Pattern BREAK = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})"
            + "|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})"
            + "|(?<=" + UNSPACED + ")|(?=" + UNSPACED + ")");

    private static final Pattern ACCENT = Pattern.compile("\\p{M}");
    private static final Map<String, List<String>> LISTS = read();

    static Words of(String written) {
        String bare = ACCENT.matcher(Normalizer.normalize(written, Normalizer.Form.NFKD))
                .replaceAll("");
        String spaced = BREAK.matcher(Normalizer.normalize(bare, Normalizer.Form.NFC))
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss")
                .replace('ø', 'o')
                .replace('ł', 'l')
                .replace('ı', 'i');
        return new Words((" " + spaced + " ").replaceAll(" +", " "));
    }

    boolean has(String list) {
        return terms(list).anyMatch(text::contains);
    }

    /** Whether a term of the second list stands at most one word after one of the first, as in "your home phone". */
    boolean hasInTurn(String first, String second) {
        return terms(first)
                .filter(text::contains)
                .map(term -> text.substring(text.indexOf(term) + term.length()).split(" ", 3))
                .anyMatch(after ->
                        new Words(" " + after[0] + " " + (after.length > 1 ? after[1] + " " : "")).has(second));
    }

    /** How many words are in none of the lists. Digits are no word, and two signs of a script without spaces are one. */
    int countBeside(List<String> lists) {
        StringBuilder rest = new StringBuilder(text);
        lists.stream().flatMap(Words::terms).forEach(term -> {
            for (int at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
                int from = text.lastIndexOf(' ', at);
                int to = text.indexOf(' ', at + term.length() - 1);
                rest.replace(from, to, " ".repeat(to - from));
            }
        });
        return (Stream.of(rest.toString().split(" ", -1))
                                .filter(word -> !word.matches("\\d*"))
                                .mapToInt(word -> word.matches(UNSPACED) ? 1 : 2)
                                .sum()
                        + 1)
                / 2;
    }

    private static Stream<String> terms(String list) {
        return LISTS.getOrDefault(list, List.of()).stream();
    }

    private static Map<String, List<String>> read() {
        Map<String, List<String>> lists = new HashMap<>();
        List<String> terms = new ArrayList<>();
        for (String line : new String(Bundled.bytes(Words.class, "words.txt"), StandardCharsets.UTF_8)
                .lines()
                .toList()) {
            if (line.startsWith("[")) {
                terms = new ArrayList<>();
                lists.put(line.substring(1, line.length() - 1), terms);
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                terms.addAll(Stream.of(line.split(", ", -1))
                        .flatMap(Words::spellings)
                        .toList());
            }
        }
        return lists;
    }

    private static Stream<String> spellings(String term) {
        String words = of(term).text.strip();
        return Stream.of(words, words.replace(" ", ""))
                .distinct()
                .map(spelling -> (term.startsWith("*") ? "" : " ") + spelling + (term.endsWith("*") ? "" : " "));
    }
}
