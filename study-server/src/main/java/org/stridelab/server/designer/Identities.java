package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives the entries of a file's lists their identities. Each takes that of the entry in an earlier version which it
 * evidently is. One that is in doubt gets a new one: a merge then asks, and does not put an edit on the wrong entry.
 */
final class Identities {
    private record Pair(Place entry, Place earlier, double likeness) {}

    private Identities() {}

    /**
     * Both must refer by name.
     *
     * @param prefix of the new identities, which must not be that of any earlier ones
     */
    static void give(Place place, Place earlier, String prefix) {
        if (place.type() instanceof Part) {
            place.members().forEach(member -> give(member, earlier.get(member.field()), prefix));
            return;
        }
        List<Place> entries = place.entries();
        Map<Place, Place> paired = pair(entries, earlier.entries());
        for (int at = 0; at < entries.size(); at++) {
            Place entry = entries.get(at);
            Place before = paired.get(entry);
            String identity = entry.part().fixedName().isPresent()
                    ? entry.name()
                    : before == null ? prefix + at : before.identity();
            ((ObjectNode) entry.value()).put(Place.IDENTITY, identity);
            give(entry, before == null ? Place.root(entry.part(), Typed.object()) : before, prefix);
        }
    }

    /** By the entries' places in the file. */
    static Map<String, String> of(Place root) {
        return root.all().filter(Place::isEntry).collect(Collectors.toMap(Place::pathInFile, Place::identity));
    }

    static void restore(Place root, Map<String, String> identities) {
        root.all()
                .filter(Place::isEntry)
                .toList()
                .forEach(entry -> ((ObjectNode) entry.value()).put(Place.IDENTITY, identities.get(entry.pathInFile())));
    }

    /** First those that are equal, then those with the same name or the same role, then those that were only renamed, and last those that stand where they stood with only another role. */
    private static Map<Place, Place> pair(List<Place> entries, List<Place> earlier) {
        Map<Place, Place> paired = new HashMap<>();
        Set<Place> taken = new HashSet<>();
        for (Function<Place, Object> key : List.<Function<Place, Object>>of(
                entry -> content(entry, field -> true),
                entry -> content(entry, field -> field.is(Field.Trait.NAME) || field.is(Field.Trait.TELLS_APART)),
                entry -> content(entry, field -> !field.is(Field.Trait.NAME)),
                entry -> List.of(entry.number(), content(entry, field -> !field.is(Field.Trait.TELLS_APART))))) {
            Map<Object, List<Place>> free =
                    earlier.stream().filter(entry -> !taken.contains(entry)).collect(Collectors.groupingBy(key));
            entries.stream()
                    .filter(entry -> !paired.containsKey(entry))
                    .collect(Collectors.groupingBy(key))
                    .forEach((alike, own) -> likestFirst(own, free.getOrDefault(alike, List.of()))
                            .forEach(pair -> {
                                if (!paired.containsKey(pair.entry())
                                        && !isInDoubt(pair)
                                        && taken.add(pair.earlier())) {
                                    paired.put(pair.entry(), pair.earlier());
                                }
                            }));
        }
        return paired;
    }

    /** One without a name that stands elsewhere, and says something else, may as well be new. */
    private static boolean isInDoubt(Pair pair) {
        Set<String> own = textOf(pair.entry());
        Set<String> earlier = textOf(pair.earlier());
        return pair.entry().name().isEmpty()
                && pair.entry().number() != pair.earlier().number()
                && 4 * own.stream().filter(earlier::contains).count() < own.size() + earlier.size();
    }

    private static Set<String> textOf(Place entry) {
        return entry.members().stream()
                .filter(member -> member.type() instanceof Type.Text)
                .flatMap(member -> Stream.of(member.text().split("(?U)\\W+")))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toSet());
    }

    /** By the share of their words that they have in common, and else as they come. */
    private static Stream<Pair> likestFirst(List<Place> entries, List<Place> earlier) {
        if (entries.isEmpty() || earlier.isEmpty() || entries.size() + earlier.size() == 2) {
            return earlier.stream().flatMap(before -> entries.stream().map(entry -> new Pair(entry, before, 1)));
        }
        List<Set<String>> words = earlier.stream().map(Identities::wordsOf).toList();
        List<Pair> pairs = new ArrayList<>();
        for (Place entry : entries) {
            Set<String> own = wordsOf(entry);
            for (int at = 0; at < earlier.size(); at++) {
                long common = own.stream().filter(words.get(at)::contains).count();
                pairs.add(new Pair(
                        entry,
                        earlier.get(at),
                        (double) common / (own.size() + words.get(at).size())));
            }
        }
        return pairs.stream().sorted(Comparator.comparingDouble(Pair::likeness).reversed());
    }

    private static Set<String> wordsOf(Place entry) {
        return Set.copyOf(List.of(content(entry, field -> true).toString().split("(?U)\\W+")));
    }

    private static List<Object> content(Place entry, Predicate<Field<?>> counts) {
        List<Object> content = new ArrayList<>(List.of(entry.part().tagValue()));
        for (Place member : entry.members()) {
            if (counts.test(member.field())) {
                content.add(
                        member.type() instanceof Entries
                                ? member.entries().stream()
                                        .map(inner -> content(inner, field -> true))
                                        .toList()
                                : member.meaning());
            }
        }
        return content;
    }
}
