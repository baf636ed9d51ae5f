package org.stridelab.protocols.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;

/**
 * A list of parts.
 *
 * @param noun what one of them is called, whatever its kind
 * @param kinds told apart by their tags; one without a tag takes all other entries
 */
public record Entries(String noun, int least, int most, List<Part> kinds) implements Type<List<Values>> {
    public static Entries of(int least, int most, Part kind) {
        return new Entries(kind.noun(), least, most, List.of(kind));
    }

    /** The kind of an entry, given its members' texts. */
    public Optional<Part> kindOf(UnaryOperator<String> member) {
        return kinds.stream()
                .filter(kind -> kind.tag()
                        .filter(tag -> tag.value().equals(member.apply(tag.key())))
                        .isPresent())
                .findFirst()
                .or(this::untagged);
    }

    public Optional<Part> untagged() {
        return kinds.stream().filter(kind -> kind.tag().isEmpty()).findFirst();
    }

    /** Without the entries that are of no known kind. */
    @Override
    public List<Values> read(JsonField given) {
        List<Values> entries = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (JsonField entry : given.items(least, most)) {
            if (!entry.isObject()) {
                entry.expectObject();
                continue;
            }
            if (untagged().isEmpty()) {
                List<Part.Tag> tags =
                        kinds.stream().flatMap(known -> known.tag().stream()).toList();
                entry.get(tags.get(0).key())
                        .choice(tags.stream().map(Part.Tag::value).toList());
            }
            Optional<Part> kind =
                    kindOf(key -> entry.get(key).scalar().orElse("").toString().strip());
            if (kind.isPresent()) {
                Values read = kind.get().read(entry);
                entries.add(read);
                if (!read.name().isEmpty() && !names.add(read.name().toLowerCase(Locale.ROOT))) {
                    read.atName().reject("another " + noun + " is already named " + Wording.quote(read.name()));
                }
            }
        }
        return entries;
    }

    @Override
    public Map<String, Object> schema() {
        return Type.listOf(
                least,
                most,
                kinds.size() == 1
                        ? kinds.get(0).schema()
                        : Map.of("anyOf", kinds.stream().map(Part::schema).toList()));
    }
}
