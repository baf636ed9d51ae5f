package org.stridelab.protocols.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;

/** A kind of object in a file, such as a factor or a break. Its fields are declared while its format's class is loaded. */
public final class Part implements Type<Values> {
    /**
     * The member that tells a part from the other kinds in its list.
     *
     * @param once whether a list has at most one of this kind, which the tag then identifies
     */
    public record Tag(String key, String value, boolean once) {}

    private final String noun;
    private final @Nullable Tag tag;
    private final Map<String, Field<?>> fields = new LinkedHashMap<>();
    private @Nullable Function<String, Field<?>> others;

    private Part(String noun, @Nullable Tag tag) {
        this.noun = noun;
        this.tag = tag;
    }

    public static Part called(String noun) {
        return new Part(noun, null);
    }

    /** One that says {@code "type": type}. */
    public static Part ofType(String type, String noun) {
        return tagged("type", type, noun);
    }

    public static Part tagged(String key, String value, String noun) {
        return new Part(noun, new Tag(key, value, false));
    }

    /** One that may have more members than it declares. What they must be depends on a descriptor, and is for the file's reader to check. */
    public static Part open(String noun, Function<String, Field<?>> others) {
        Part part = called(noun);
        part.others = others;
        return part;
    }

    /** The one entry of its list that says {@code "id": id}. */
    public static Part withId(String id, String noun) {
        return new Part(noun, new Tag("id", id, true));
    }

    /** Declares a field. Forms show the fields in the order of their declaration. */
    public <T> Field<T> has(Field<T> field) {
        if (fields.putIfAbsent(field.key(), field) != null) {
            throw new IllegalArgumentException("A " + noun + " has " + field.key() + " already");
        }
        return field;
    }

    public String noun() {
        return noun;
    }

    public Optional<Tag> tag() {
        return Optional.ofNullable(tag);
    }

    /** Empty without a tag. */
    public String tagValue() {
        return tag == null ? "" : tag.value();
    }

    /** Of a kind that a list has at most one of, the name that its tag gives it. */
    public Optional<String> fixedName() {
        return tag().filter(Tag::once).map(Tag::value);
    }

    public List<Field<?>> fields() {
        return List.copyOf(fields.values());
    }

    public Optional<Field<?>> field(String key) {
        return Optional.ofNullable(others == null || fields.containsKey(key) ? fields.get(key) : others.apply(key));
    }

    public Optional<Field<?>> nameField() {
        return fields.values().stream()
                .filter(field -> field.is(Field.Trait.NAME))
                .findFirst();
    }

    /** Whether an empty one says no more than none. */
    public boolean needsNothing() {
        return tag == null && fields.values().stream().allMatch(field -> field.is(Field.Trait.OPTIONAL));
    }

    @Override
    public Values read(JsonField given) {
        int before = given.problems().count();
        boolean isObject = (others != null && given.isObject())
                || given.expectObject(Stream.concat(tag().map(Tag::key).stream(), fields.keySet().stream())
                        .toArray(String[]::new));
        Map<String, Object> values = new HashMap<>();
        Set<String> faulty = new HashSet<>();
        // Of what is no object, nothing more need be said.
        JsonField object = isObject ? given : given.unheard();
        for (Field<?> field : fields.values()) {
            int beforeField = object.problems().count();
            Optional.ofNullable(field.read(object.get(field.key()))).ifPresent(value -> values.put(field.key(), value));
            if (object.problems().count() > beforeField) {
                faulty.add(field.key());
            }
        }
        return new Values(
                this, object, Map.copyOf(values), faulty, given.problems().count() == before);
    }

    @Override
    public Map<String, Object> schema() {
        if (others != null) {
            return Map.of("$ref", "#/$defs/" + noun.replace(' ', '-'));
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        if (tag != null) {
            properties.put(tag.key(), Map.of("const", tag.value()));
            required.add(tag.key());
        }
        for (Field<?> field : fields.values()) {
            properties.put(field.key(), field.schema());
            if (!field.is(Field.Trait.OPTIONAL)) {
                required.add(field.key());
            }
        }
        return Map.of(
                "type",
                "object",
                "properties",
                properties,
                "patternProperties",
                Map.of("^\\$schema$", true),
                "required",
                required,
                "additionalProperties",
                false);
    }
}
