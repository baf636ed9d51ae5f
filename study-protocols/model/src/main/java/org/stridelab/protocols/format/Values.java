package org.stridelab.protocols.format;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stridelab.protocols.files.JsonField;

/** A part as a file states it, with each field checked by itself. What must fit together is for the file's reader to check. */
public final class Values {
    private final Part part;
    private final JsonField object;
    private final Map<String, Object> byKey;
    private final Set<String> faulty;
    private final boolean sound;

    Values(Part part, JsonField object, Map<String, Object> byKey, Set<String> faulty, boolean sound) {
        this.part = part;
        this.object = object;
        this.byKey = byKey;
        this.faulty = faulty;
        this.sound = sound;
    }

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
        return Optional.ofNullable((T) byKey.get(field.key()));
    }

    /** A number whose range depends on the rest of the file. It is NaN where it does not fit. */
    public double within(Field<Double> field, double least, double most) {
        return isSound(field) && at(field).isPresent() ? at(field).number(least, most) : get(field);
    }

    /** Empty for a part of a kind that has none. */
    public String name() {
        return part.nameField()
                .map(field -> String.valueOf(byKey.get(field.key())))
                .orElseGet(() ->
                        part.tag().filter(Part.Tag::once).map(Part.Tag::value).orElse(""));
    }

    /** The values that it has, fallbacks included, by their keys. */
    public Map<String, Object> all() {
        return Collections.unmodifiableMap(byKey);
    }

    public boolean isSound() {
        return sound;
    }

    public boolean isSound(Field<?> field) {
        return !faulty.contains(field.key());
    }

    /** Where it stands in the file, to note a problem there. */
    public JsonField at() {
        return object;
    }

    public JsonField at(Field<?> field) {
        return object.get(field.key());
    }

    /** Where its name stands, or else its tag. */
    public JsonField atName() {
        return part.nameField()
                .map(this::at)
                .or(() -> part.tag().map(tag -> object.get(tag.key())))
                .orElse(object);
    }
}
