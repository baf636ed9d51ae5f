package org.stridelab.protocols.settings;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.messages.Messages;

/** Values by key: a few that a study or a level sets, or all of them once resolved for a trial. */
public record Settings(@JsonValue Map<String, Object> values) {
    public static final Settings NONE = new Settings(Map.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Settings {
        SortedMap<String, Object> sorted = new TreeMap<>();
        sorted.putAll(values);
        sorted.replaceAll((key, value) -> {
            if (!(value instanceof Number || value instanceof Boolean || value instanceof String)) {
                throw new IllegalArgumentException("the setting " + key + " must be a number, a flag or text");
            }
            return value instanceof Number number && !(value instanceof Double) ? (Object) number.doubleValue() : value;
        });
        values = Collections.unmodifiableSortedMap(sorted);
    }

    /** These settings, overridden by the others. */
    public Settings with(Settings others) {
        if (others.values.isEmpty()) {
            return this;
        }
        Map<String, Object> merged = new TreeMap<>();
        // Unlike the constructor, this copies a sorted map without comparing its keys.
        merged.putAll(values);
        merged.putAll(others.values);
        return new Settings(merged);
    }

    /** The settings {@code GROUP.NAME} as a record with a component for each NAME that it wants. A choice can be an enum: a-b is A_B. */
    public <R extends Record> R as(String group, Class<R> type) {
        Map<String, Object> members = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(group + ".")) {
                members.put(key.substring(group.length() + 1), value);
            }
        });
        return Messages.read(Messages.toText(members), type);
    }

    public double number(String key) {
        return value(key, Double.class);
    }

    public int integer(String key) {
        return value(key, Double.class).intValue();
    }

    public boolean flag(String key) {
        return value(key, Boolean.class);
    }

    public String choice(String key) {
        return value(key, String.class);
    }

    public RandomNumber random(String key) {
        return RandomNumber.of(value(key, Object.class)).orElseThrow();
    }

    /** False for an optional field of a list's entry that was left out. */
    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** A value as people read it, such as "10" or "true". */
    public String text(String key) {
        Object value = value(key, Object.class);
        return value instanceof Double number ? Decimals.format(number) : value.toString();
    }

    private <T> T value(String key, Class<T> type) {
        Object value = values.get(key);
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException("The setting " + key + " is missing or of another type");
        }
        return type.cast(value);
    }
}
