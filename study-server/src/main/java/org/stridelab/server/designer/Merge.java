package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Two people's changes to one version, together. It decides nothing where both have changed the same thing. */
final class Merge {
    /** Ends the path of a conflict over a list's sequence. */
    static final String SEQUENCE = "#sequence";

    private final Predicate<String> theirsStands;
    private final List<String> conflicts = new ArrayList<>();
    private final ObjectNode tree;

    /** {@code theirsStands} decides a conflict, given its path. */
    Merge(ObjectNode base, ObjectNode mine, ObjectNode theirs, Predicate<String> theirsStands) {
        this.theirsStands = theirsStands;
        tree = (ObjectNode)
                merge(StudyFormat.STUDY, "", StudyTree.tidy(base), StudyTree.tidy(mine), StudyTree.tidy(theirs));
    }

    ObjectNode tree() {
        return tree;
    }

    /** The paths of what both have changed, and differently. */
    List<String> conflicts() {
        return List.copyOf(conflicts);
    }

    /** The type is null for a value that has no parts. */
    private JsonNode merge(@Nullable Type<?> type, String path, JsonNode base, JsonNode mine, JsonNode theirs) {
        if (StudyTree.areEqual(mine, base)) {
            return theirs;
        }
        if (StudyTree.areEqual(theirs, base) || StudyTree.areEqual(theirs, mine)) {
            return mine;
        }
        if (type instanceof Entries list) {
            return entries(list, path, base, mine, theirs);
        }
        if (type instanceof Type.References
                && Stream.of(base, mine, theirs)
                        .allMatch(list -> list.valueStream().distinct().count() == list.size())) {
            return references(Typed.texts(base), Typed.texts(mine), Typed.texts(theirs));
        }
        boolean inBoth = mine.isObject() && theirs.isObject();
        if (type == Type.Special.SETTINGS || (type instanceof Part part && (inBoth || part.needsNothing()))) {
            return members(type, path, base, mine, theirs);
        }
        return ask(path) ? theirs : mine;
    }

    private JsonNode members(Type<?> type, String path, JsonNode base, JsonNode mine, JsonNode theirs) {
        ObjectNode merged = Typed.object();
        for (String key : keysOfBoth(mine, theirs)) {
            Type<?> member =
                    type instanceof Part part ? part.field(key).map(Field::type).orElse(null) : null;
            JsonNode value = merge(
                    member, path.isEmpty() ? key : path + "." + key, base.path(key), mine.path(key), theirs.path(key));
            if (!value.isMissingNode()) {
                merged.set(key, value);
            }
        }
        return merged;
    }

    /** Which items a score has matters, and their sequence does not. */
    private static JsonNode references(List<String> base, List<String> mine, List<String> theirs) {
        return Typed.list(Stream.concat(theirs.stream(), mine.stream())
                .distinct()
                .filter(name -> !base.contains(name) || (mine.contains(name) && theirs.contains(name))));
    }

    private JsonNode entries(Entries list, String path, JsonNode base, JsonNode mine, JsonNode theirs) {
        ObjectNode inBase = byIdentity(base);
        ObjectNode inMine = byIdentity(mine);
        ObjectNode inTheirs = byIdentity(theirs);
        Map<String, JsonNode> kept = new HashMap<>();
        for (String identity : keysOfBoth(inMine, inTheirs)) {
            JsonNode own = inMine.path(identity);
            Part kind = inMine.has(identity) && inTheirs.has(identity)
                    ? Place.kindOf(own, list).orElseThrow()
                    : null;
            JsonNode entry =
                    merge(kind, path + "[" + identity + "]", inBase.path(identity), own, inTheirs.path(identity));
            if (!entry.isMissingNode()) {
                kept.put(identity, entry);
            }
        }
        List<String> own = List.copyOf(inMine.propertyNames());
        List<String> others = List.copyOf(inTheirs.propertyNames());
        List<String> sequence = new ArrayList<>(sequence(path, List.copyOf(inBase.propertyNames()), own, others));
        insert(others, kept.keySet(), sequence);
        insert(own, kept.keySet(), sequence);
        return Typed.array().addAll(sequence.stream().map(kept::get).toList());
    }

    /** Of the entries that all three have. Two of them change places if either person made them. */
    private List<String> sequence(String path, List<String> base, List<String> mine, List<String> theirs) {
        List<String> shared =
                base.stream().filter(mine::contains).filter(theirs::contains).toList();
        int[] own = shared.stream().mapToInt(mine::indexOf).toArray();
        int[] others = shared.stream().mapToInt(theirs::indexOf).toArray();
        int[] places = new int[shared.size()];
        for (int first = 0; first < places.length; first++) {
            for (int second = first + 1; second < places.length; second++) {
                places[own[first] > own[second] || others[first] > others[second] ? first : second]++;
            }
        }
        if (IntStream.of(places).distinct().count() < places.length) {
            return (ask(path + SEQUENCE) ? theirs : mine)
                    .stream().filter(shared::contains).toList();
        }
        return shared.stream()
                .sorted(Comparator.comparing(identity -> places[shared.indexOf(identity)]))
                .toList();
    }

    /** What only one side has goes before what followed it there. */
    private static void insert(List<String> side, Set<String> kept, List<String> sequence) {
        int before = sequence.size();
        for (int at = side.size() - 1; at >= 0; at--) {
            String identity = side.get(at);
            if (sequence.contains(identity)) {
                before = sequence.indexOf(identity);
            } else if (kept.contains(identity)) {
                sequence.add(before, identity);
            }
        }
    }

    private boolean ask(String path) {
        conflicts.add(path);
        return theirsStands.test(path);
    }

    private static List<String> keysOfBoth(JsonNode mine, JsonNode theirs) {
        return Stream.concat(mine.propertyNames().stream(), theirs.propertyNames().stream())
                .distinct()
                .toList();
    }

    private static ObjectNode byIdentity(JsonNode list) {
        ObjectNode entries = Typed.object();
        list.forEach(entry -> entries.set(Typed.text(entry.path(Place.IDENTITY)), entry));
        return entries;
    }
}
