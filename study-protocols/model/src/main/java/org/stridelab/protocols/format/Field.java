package org.stridelab.protocols.format;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;

/**
 * One member of a part.
 *
 * @param label what a form calls it
 * @param fallback what holds where a file leaves it out; null if nothing does
 */
public record Field<T>(
        String key,
        String label,
        Type<T> type,
        String help,
        @Nullable T fallback,
        Set<Trait> traits) {
    public enum Trait {
        /** A file may leave it out. */
        OPTIONAL,
        /** No two entries of a list have the same, and references use it. */
        NAME,
        /** An entry with another value of it is another entry, and not the same one changed. */
        TELLS_APART,
        /** It cannot change once a real participant has an order. Of a list, that holds for which entries it has, and their order. */
        FIXED
    }

    public static <T> Field<T> of(String key, String label, Type<T> type) {
        return new Field<>(key, label, type, "", null, Set.of());
    }

    public Field<T> help(String sentences) {
        return new Field<>(key, label, type, sentences, fallback, traits);
    }

    public Field<T> orElse(T value) {
        return new Field<>(key, label, type, help, value, traits).optional();
    }

    public Field<T> optional() {
        return with(Trait.OPTIONAL);
    }

    public Field<T> with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Field<>(key, label, type, help, fallback, Collections.unmodifiableSet(more));
    }

    /** Declares it in each of several parts. */
    public Field<T> in(Part... parts) {
        Stream.of(parts).forEach(part -> part.has(this));
        return this;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Null where it is optional, is left out, and has no fallback. Blank text counts as left out. */
    @Nullable
    T read(JsonField given) {
        boolean blank = type instanceof Type.Text
                && given.scalar()
                        .filter(value -> value instanceof String text && text.isBlank())
                        .isPresent();
        return is(Trait.OPTIONAL) && !(type instanceof Type.Special) && (blank || !given.isPresent())
                ? fallback
                : type.read(given);
    }

    Map<String, Object> schema() {
        Map<String, Object> schema = new LinkedHashMap<>(type.schema());
        schema.put("title", label);
        if (!help.isEmpty()) {
            schema.put("description", help);
        }
        if (fallback != null) {
            schema.put("default", fallback);
        }
        return schema;
    }
}
