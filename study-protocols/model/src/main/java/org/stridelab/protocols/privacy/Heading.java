package org.stridelab.protocols.privacy;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the words of a heading or a question say about its values. */
final class Heading {
    private static final int LONGEST = 600;
    private static final int MAX_WORDS_BESIDE_A_HINT = 2;
    private static final List<String> EXPECTED = Stream.concat(
                    Stream.of("filler", "yours"),
                    Stream.of(Detail.values()).flatMap(detail -> Stream.of(sure(detail), hint(detail), alone(detail))))
            .toList();

    private final Words words;

    Heading(String written) {
        words = Words.of(written.substring(0, Math.min(written.length(), LONGEST)));
    }

    /** The detail that it asks for and nothing else, as "Phone number (optional)" does. */
    Optional<Detail> plainly() {
        return surely().or(this::mentioned)
                .or(() -> first(Heading::alone))
                .filter(unused -> words.countBeside(EXPECTED) == 0);
    }

    /** One that it names beyond doubt, perhaps in a long sentence. */
    Optional<Detail> surely() {
        return first(Heading::sure);
    }

    /** One that it may mean, as "Daytime phone" does, where it is about nothing else that is known. */
    Optional<Detail> mentioned() {
        return first(Heading::hint).filter(unused -> !hasOtherSubject());
    }

    /** One that it mentions as its subject, and not in passing as "Describe the street" does. */
    Optional<Detail> likely() {
        return mentioned()
                .filter(detail -> words.hasInTurn("yours", hint(detail))
                        || words.countBeside(EXPECTED) <= MAX_WORDS_BESIDE_A_HINT);
    }

    boolean mentions(Detail detail) {
        return words.has(hint(detail));
    }

    boolean hasOtherSubject() {
        return isMeasure() || isDesign() || words.has("thing");
    }

    boolean isMeasure() {
        return words.has("measure");
    }

    boolean isDesign() {
        return words.has("design");
    }

    private Optional<Detail> first(Function<Detail, String> list) {
        return Stream.of(Detail.values())
                .filter(detail -> words.has(list.apply(detail)))
                .findFirst();
    }

    private static String sure(Detail detail) {
        return detail.name().toLowerCase(Locale.ROOT);
    }

    private static String alone(Detail detail) {
        return sure(detail) + "!";
    }

    private static String hint(Detail detail) {
        return sure(detail) + "?";
    }
}
