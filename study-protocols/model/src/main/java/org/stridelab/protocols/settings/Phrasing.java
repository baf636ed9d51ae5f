package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.JsonField;

/**
 * How a paper's Methods speak of a setting.
 *
 * @param words by value, with {@link #ANY} for all others. Each can follow "with", and {@code {}} stands for the value and its unit
 * @param when the setting has an effect only if one of these holds; if there are none, it always has
 * @param stated whether it is given even at its default
 */
public record Phrasing(Map<String, String> words, List<When> when, boolean stated) {
    /** That another setting has a value, or has not. */
    public record When(String key, String value, boolean equal) {
        /** Never where the setting is missing. */
        boolean holds(Settings settings) {
            return settings.has(key) && settings.text(key).equals(value) == equal;
        }
    }

    static final Phrasing NONE = new Phrasing(Map.of(), List.of(), true);

    private static final String ANY = "*";
    private static final Pattern QUANTITY = Pattern.compile("(?:(.+) with )?an? (.+) of \\{\\}(.*)");
    private static final Pattern CONDITION = Pattern.compile("([\\w.-]+)(!?=)(.*)");

    /** The noun in words such as "a top speed of {}". */
    Optional<String> noun() {
        Matcher parts = QUANTITY.matcher(words.getOrDefault(ANY, ""));
        return parts.matches()
                ? Optional.of(parts.group(2) + (parts.group(1) == null ? "" : " of " + parts.group(1)) + parts.group(3))
                : Optional.empty();
    }

    /** What a paper calls a setting apart from its value, such as "the top speed". */
    String nameOf(Setting setting) {
        String plain = setting.key()
                .replaceAll("([a-z])([A-Z])", "$1 $2")
                .replaceAll("[.-]", " ")
                .toLowerCase(Locale.ROOT);
        plain = setting.unit().isEmpty() ? plain : plain.replaceFirst(" (s|m|mps2?|deg|dps|hz)$", "");
        return "the " + noun().orElse(plain.contains(" ") ? "setting “" + plain + "”" : plain);
    }

    /** @param value as {@link Settings#text} gives it */
    String of(Setting setting, String value) {
        String unit = setting.unit();
        String shown = setting.type() == Setting.Type.FLAG
                ? (value.equals("true") ? "on" : "off")
                : value + (unit.isEmpty() || unit.startsWith("°") ? "" : " ") + unit;
        return words.getOrDefault(
                        value, words.getOrDefault(ANY, "“" + setting.key().replaceFirst(".*?\\.", "") + "” set to {}"))
                .replace("{}", shown);
    }

    /** A plug-in's settings are stated unless it says otherwise, since no reader knows its defaults. */
    static Phrasing read(JsonField entry, boolean plugin) {
        Map<String, String> words = new HashMap<>();
        JsonField given = entry.get("words");
        if (given.scalar().isPresent()) {
            words.put(ANY, given.text(200));
        } else if (given.isPresent()) {
            given.members().forEach((value, phrase) -> words.put(value, phrase.text(200)));
        }
        if (!words.getOrDefault(ANY, "{}").contains("{}")) {
            given.reject("must have {} where the value goes");
        }
        return new Phrasing(
                Map.copyOf(words),
                conditions(entry.get("when"), 0),
                entry.get("stated").flagOr(plugin));
    }

    static List<When> conditions(JsonField list, int least) {
        List<When> when = new ArrayList<>();
        for (JsonField condition : list.items(least, 10)) {
            Matcher parts = CONDITION.matcher(condition.text(200));
            if (parts.matches()) {
                when.add(new When(parts.group(1), parts.group(3), parts.group(2).equals("=")));
            } else {
                condition.reject("must have the form KEY=VALUE or KEY!=VALUE");
            }
        }
        return List.copyOf(when);
    }
}
