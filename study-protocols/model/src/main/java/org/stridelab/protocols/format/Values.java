package org.stridelab.protocols.format;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stridelab.protocols.files.JsonField;

/**
 * A part as a file states it, with each field checked by itself. What must fit together is for the file's reader to check.
 *
 * @param at where it stands in the file, to note a problem there
 * @param all the values that it has, fallbacks included, by their keys
 */
public record Values(Part part, JsonField at, Map<String, Object> all, Set<String> faulty, boolean isSound) {
    public boolean is(Part kind) {
        return part.equals(kind);
    }

    /** Of a field that is required, or has a fallback. */
    public <T> T get(Field<T> field) {
        return find(field).orElseThrow();
    }

    /** A part may have its own form of a field, with another fallback, under the same key and of the same type. */
    @SuppressWarnings("unchecked")
    public <T> Optional<T> find(Field<T> field) {
        return Optional.ofNullable((T) all.get(field.key()));
    }

    /** A number whose range depends on the rest of the file. It is NaN where it does not fit. */
    public double within(Field<Double> field, double least, double most) {
        return isSound(field) && at(field).isPresent() ? at(field).number(least, most) : get(field);
    }

    /** Empty for a part of a kind that has none. */
    public String name() {
        return part.nameField()
                .map(field -> String.valueOf(all.get(field.key())))
                .or(part::fixedName)
                .orElse("");
    }

    public boolean isSound(Field<?> field) {
        return !faulty.contains(field.key());
    }

    public JsonField at(Field<?> field) {
        return at.get(field.key());
    }

    /** Where its name stands, or else its tag. */
    public JsonField atName() {
        return part.nameField()
                .map(this::at)
                .or(() -> part.tag().map(tag -> at.get(tag.key())))
                .orElse(at);
    }
}
