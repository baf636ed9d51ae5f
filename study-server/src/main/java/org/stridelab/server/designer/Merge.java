package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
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
            return references(texts(base), texts(mine), texts(theirs));
        }
        boolean inBoth = mine.isObject() && theirs.isObject();
        if (type == Type.Special.SETTINGS || (type instanceof Part part && (inBoth || part.needsNothing()))) {
            return members(type, path, base, mine, theirs);
        }
        return ask(path) ? theirs : mine;
    }

    private JsonNode members(Type<?> type, String path, JsonNode base, JsonNode mine, JsonNode theirs) {
        ObjectNode merged = Typed.object();
        Stream.concat(mine.propertyNames().stream(), theirs.propertyNames().stream())
                .distinct()
                .forEach(key -> {
                    Type<?> member = type instanceof Part part
                            ? part.field(key).map(Field::type).orElse(null)
                            : null;
                    JsonNode value = merge(
                            member,
                            path.isEmpty() ? key : path + "." + key,
                            base.path(key),
                            mine.path(key),
                            theirs.path(key));
                    if (!value.isMissingNode()) {
                        merged.set(key, value);
                    }
                });
        return merged;
    }

    /** Which items a score has matters, and their sequence does not. */
    private static JsonNode references(Set<String> base, Set<String> mine, Set<String> theirs) {
        return Typed.list(Stream.concat(theirs.stream(), mine.stream())
                .distinct()
                .filter(name -> !base.contains(name) || (mine.contains(name) && theirs.contains(name))));
    }

    private JsonNode entries(Entries list, String path, JsonNode base, JsonNode mine, JsonNode theirs) {
        Map<String, JsonNode> inBase = byIdentity(base);
        Map<String, JsonNode> inMine = byIdentity(mine);
        Map<String, JsonNode> inTheirs = byIdentity(theirs);
        Map<String, JsonNode> kept = new HashMap<>();
        Stream.concat(inMine.keySet().stream(), inTheirs.keySet().stream())
                .distinct()
                .forEach(identity -> {
                    JsonNode own = inMine.getOrDefault(identity, MissingNode.getInstance());
                    JsonNode other = inTheirs.getOrDefault(identity, MissingNode.getInstance());
                    Part kind = own.isMissingNode() || other.isMissingNode()
                            ? null
                            : Place.kindOf(own, list).orElseThrow();
                    JsonNode entry = merge(
                            kind,
                            path + "[" + identity + "]",
                            inBase.getOrDefault(identity, MissingNode.getInstance()),
                            own,
                            other);
                    if (!entry.isMissingNode()) {
                        kept.put(identity, entry);
                    }
                });
        List<String> own = List.copyOf(inMine.keySet());
        List<String> others = List.copyOf(inTheirs.keySet());
        List<String> sequence = new ArrayList<>(sequence(path, List.copyOf(inBase.keySet()), own, others));
        insert(others, kept.keySet(), sequence);
        insert(own, kept.keySet(), sequence);
        return Typed.list(Stream.empty())
                .addAll(sequence.stream().map(kept::get).toList());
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

    private static Set<String> texts(JsonNode list) {
        return list.valueStream().map(Typed::text).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Map<String, JsonNode> byIdentity(JsonNode list) {
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        list.forEach(entry -> entries.put(Typed.text(entry.path(Place.IDENTITY)), entry));
        return entries;
    }
}
