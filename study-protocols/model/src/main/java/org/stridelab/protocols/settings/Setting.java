package org.stridelab.protocols.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Labelled;

/**
 * One entry of the catalogue. Values are a {@link Double} for both kinds of number, a {@link Boolean} or a
 * {@link String}.
 *
 * @param unit empty where the value has none
 * @param min with {@code max}, the range of a number
 * @param above the key of a number that this one must exceed; else empty
 * @param choices the values of a choice
 */
public record Setting(
        String key,
        Type type,
        String unit,
        double min,
        double max,
        String above,
        List<String> choices,
        Object defaultValue,
        String description,
        Phrasing phrasing) {
    public enum Type implements Labelled {
        NUMBER,
        INTEGER,
        FLAG,
        CHOICE,
        /** One line, such as a font's name or a question; it may be empty. */
        TEXT,
        /** A {@link RandomNumber}. */
        RANDOM;

        boolean isNumeric() {
            return this == NUMBER || this == INTEGER || this == RANDOM;
        }
    }

    static final String NUMBER = "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?";
    private static final int LONGEST_TEXT = 300;

    public Setting {
        choices = List.copyOf(choices);
    }

    /** One whose default is its first value. */
    static Setting choice(String key, List<String> values, String description) {
        return new Setting(key, Type.CHOICE, "", 0, 0, "", values, values.get(0), description, Phrasing.NONE);
    }

    /** Whether only simulated participants read a setting: its key begins with {@code planted.}. */
    public static boolean isPlanted(String key) {
        return key.startsWith("planted.");
    }

    public boolean isNumeric() {
        return type.isNumeric();
    }

    /** As people read it, such as "10" or "true". */
    public String defaultText() {
        return new Settings(Map.of(key, defaultValue)).text(key);
    }

    /** The allowed values in words, such as "a number from 0.1 to 30". */
    public String allowed() {
        return switch (type) {
            case NUMBER -> "a number from " + Decimals.format(min) + " to " + Decimals.format(max);
            case INTEGER -> "a whole number from " + Decimals.format(min) + " to " + Decimals.format(max);
            case FLAG -> "true or false";
            case RANDOM ->
                "a number from " + Decimals.format(min) + " to " + Decimals.format(max)
                        + ", a range such as \"2 to 4\", or a list such as \"2, 3, 5\"";
            case CHOICE -> choices.size() == 1 ? choices.get(0) : "one of " + String.join(", ", choices);
            case TEXT -> "one line of up to " + LONGEST_TEXT + " characters";
        };
    }

    /** Its value among these settings in a paper's words, such as "a top speed of 5 m/s". */
    public String inWords(Settings settings) {
        return phrasing.of(this, settings.text(key));
    }

    /** What it is, such as "top speed"; its key where its words do not say. */
    public String noun() {
        return phrasing.noun().orElse(key);
    }

    /** What a paper calls it, such as "the top speed". */
    public String nameInWords() {
        return phrasing.nameOf(this);
    }

    /** Every value of a choice or a flag, as text; none for another type. */
    public List<String> values() {
        return type == Type.FLAG ? List.of("false", "true") : choices;
    }

    public boolean allows(Object value) {
        return accept(value).isPresent();
    }

    /** A value in a file. What does not fit is noted among the file's problems, and gives the default. */
    public Object read(JsonField given) {
        return accept(given).orElseGet(() -> {
            given.rejectKind(allowed());
            return defaultValue;
        });
    }

    Optional<Object> accept(JsonField given) {
        return given.among(choices)
                .map(Object.class::cast)
                .or(given::scalar)
                .flatMap(this::accept)
                .or(() -> given.variableAsText().flatMap(this::accept));
    }

    /** The value as this setting holds it; empty where it is of another type or out of range. */
    Optional<Object> accept(Object value) {
        return switch (type) {
            case NUMBER, INTEGER ->
                value instanceof Number number && inRange(number.doubleValue())
                        ? Optional.of(number.doubleValue())
                        : Optional.empty();
            case RANDOM ->
                RandomNumber.of(value)
                        .filter(random -> random.values().stream().allMatch(this::inRange))
                        .map(random -> value instanceof Number number ? (Object) number.doubleValue() : value);
            case FLAG -> Optional.of(value).filter(Boolean.class::isInstance);
            case CHOICE -> Optional.of(value).filter(choices::contains);
            case TEXT ->
                value instanceof String text
                                && text.length() <= LONGEST_TEXT
                                && text.chars().noneMatch(Character::isISOControl)
                        ? Optional.of(text.strip())
                        : Optional.empty();
        };
    }

    /** The same for a value typed on a command line. */
    Optional<Object> parse(String text) {
        if (type.isNumeric() && text.matches(NUMBER)) {
            return accept(Double.valueOf(text));
        }
        return accept(type == Type.FLAG && text.matches("(?i)true|false") ? Boolean.valueOf(text) : text);
    }

    private boolean inRange(double number) {
        return number >= min && number <= max && (type != Type.INTEGER || number == Math.rint(number));
    }
}
