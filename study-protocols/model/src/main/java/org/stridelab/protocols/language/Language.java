package org.stridelab.protocols.language;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * The language in which a study speaks to its participants.
 *
 * @param tag as in BCP 47, such as "de" or "pt-BR"
 * @param worded the phrases that the study has its own words for
 */
public record Language(String tag, Map<Phrase, String> worded) {
    public static final Language ENGLISH = new Language("en", Map.of());

    public Language {
        worded = Map.copyOf(worded);
    }

    /** The values are in the order of the English blanks, whatever the translation's. */
    public String say(Phrase phrase, Object... values) {
        List<String> blanks = phrase.blanks();
        return Phrase.BLANK
                .matcher(worded.getOrDefault(phrase, phrase.english()))
                .replaceAll(blank -> Matcher.quoteReplacement(String.valueOf(values[blanks.indexOf(blank.group())])));
    }

    /** Those of these phrases that stay in English though the language is another. */
    public Stream<Phrase> missing(Predicate<Phrase> among) {
        return Stream.of(Phrase.values()).filter(among).filter(phrase -> !isEnglish() && !worded.containsKey(phrase));
    }

    public boolean isEnglish() {
        return tag.matches("(?i)en(-.*)?");
    }
}
