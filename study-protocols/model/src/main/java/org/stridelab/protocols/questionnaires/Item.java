package org.stridelab.protocols.questionnaires;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;

/**
 * One question. An answer is kept as text: a number with a decimal point, a choice's words, or what was typed.
 *
 * @param step the distance between a scale's points; 0 for a number that may have any decimals
 * @param labels a scale's two ends or one for each point, or the choices
 */
public record Item(
        String id, Type type, String text, double min, double max, double step, List<String> labels, boolean optional) {
    public enum Type implements Labelled {
        SCALE,
        CHOICE,
        NUMBER,
        TEXT,
        /** A scale from 1, of which no two items of a questionnaire may have the same point. */
        RANK
    }

    public static final int LONGEST_ANSWER = 4000;
    public static final int MAX_POINTS = 21;
    public static final int MAX_CHOICES_IN_HEADSET = 12;

    public Item {
        labels = List.copyOf(labels);
    }

    /** The answers to pick from, as they are stored; none for a number or a text. */
    public List<String> options() {
        return switch (type) {
            case SCALE, RANK ->
                IntStream.range(0, points(min, max, step))
                        .mapToObj(point -> Decimals.format(min + point * step))
                        .toList();
            case CHOICE -> labels;
            case NUMBER, TEXT -> List.of();
        };
    }

    /** The answer as it is stored; empty if this item cannot have it. A decimal comma is understood. */
    public Optional<String> accept(String typed) {
        String answer = TypedText.trim(typed.replace("\r\n", "\n"));
        return switch (type) {
            case SCALE, RANK, NUMBER -> number(answer);
            case CHOICE -> Optional.of(answer).filter(labels::contains);
            case TEXT -> Optional.of(answer).filter(text -> !text.isEmpty() && isStorable(text));
        };
    }

    /** The possible answers in words, such as "a whole number from 0 to 3". */
    public String allowed() {
        return allowed(Language.ENGLISH);
    }

    public String allowed(Language language) {
        return switch (type) {
            case SCALE, RANK, NUMBER ->
                language.say(
                        step == 1 && min == Math.rint(min)
                                ? Phrase.WHOLE_NUMBER
                                : step == 0 ? Phrase.NUMBER : Phrase.NUMBER_IN_STEPS,
                        Decimals.format(min),
                        Decimals.format(max),
                        Decimals.format(step));
            case CHOICE -> language.say(Phrase.ONE_OF, String.join(", ", labels));
            case TEXT -> language.say(Phrase.TEXT, LONGEST_ANSWER);
        };
    }

    public boolean givesNumber() {
        return type != Type.CHOICE && type != Type.TEXT;
    }

    /** Whether it can be answered without a keyboard, on one panel. */
    public boolean suitsHeadset() {
        return type != Type.TEXT && (type != Type.CHOICE || labels.size() <= MAX_CHOICES_IN_HEADSET);
    }

    /** Whether every database can hold the text. */
    public static boolean isStorable(String text) {
        return text.length() <= LONGEST_ANSWER
                && text.codePoints()
                        .noneMatch(letter -> letter == 0 || Character.getType(letter) == Character.SURROGATE);
    }

    static int points(double min, double max, double step) {
        return (int) Math.min(Integer.MAX_VALUE, Math.round((max - min) / step) + 1);
    }

    static boolean isWhole(double steps) {
        return Math.abs(steps - Math.rint(steps)) < 1e-6;
    }

    private Optional<String> number(String answer) {
        OptionalDouble number = TypedText.parseNumber(answer);
        if (number.isEmpty()) {
            return Optional.empty();
        }
        double value = number.getAsDouble();
        return value >= min && value <= max && (step == 0 || isWhole((value - min) / step))
                ? Optional.of(Decimals.format(value))
                : Optional.empty();
    }
}
