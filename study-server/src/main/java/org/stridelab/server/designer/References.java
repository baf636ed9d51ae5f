package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StudyFormat.ASSIGNMENT;
import static org.stridelab.protocols.study.StudyFormat.FACTORS;
import static org.stridelab.protocols.study.StudyFormat.LEVELS;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * A study file refers to items, questionnaires, worlds and levels by their names. A draft refers to them by identity, so that no
 * renaming, and no slip on the way, makes a reference mean something else.
 */
final class References {
    /** No name that can be referred to starts so. */
    private static final String MARK = "#";
    /** No name either, so the file's reader refuses it. */
    static final String REMOVED = "(removed)";

    private static final int MAX_CONDITIONS = 64;

    private References() {}

    static String to(Place entry) {
        return MARK + entry.parent().field().key() + "[" + entry.identity() + "]";
    }

    /** What the reference, or the references, at a place may name. A wording stands for its built-in, whose name is fixed. */
    static List<Place> targets(Place place) {
        if (place.type() == Type.Special.WORLD) {
            return place.root().get(StudyFormat.WORLDS).entries();
        }
        Type.Reference type =
                place.type() instanceof Type.References many ? many.each() : (Type.Reference) place.type();
        return type.lists().stream()
                .flatMap(list -> place.parent().around(list).entries().stream())
                .filter(entry -> entry.part().nameField().isPresent())
                .toList();
    }

    /** Turns a reference at this place into a name. */
    static UnaryOperator<String> naming(Place place) {
        Map<String, String> names = targets(place).stream().collect(Collectors.toMap(References::to, Place::name));
        return reference -> names.getOrDefault(reference, reference.startsWith(MARK) ? REMOVED : reference);
    }

    /** The other way round. What names no entry stays as it is. */
    static UnaryOperator<String> finding(Place place) {
        Map<String, String> references = targets(place).stream()
                .collect(Collectors.toMap(Place::name, References::to, (first, second) -> first));
        return name -> references.getOrDefault(name, name);
    }

    static void byIdentity(Place root) {
        replace(root, References::finding, order -> withLevels(order.value(), root), OnlyControls::byIdentity);
    }

    static void byName(Place root) {
        replace(root, References::naming, order -> withNames(order.value(), root), OnlyControls::byName);
    }

    /** An own table of orders, with each condition's name replaced by the list of its levels. */
    static JsonNode withLevels(JsonNode table, Place study) {
        Map<String, List<String>> conditions = Map.of("", List.of());
        for (Place factor : study.get(FACTORS).entries()) {
            if (factor.get(ASSIGNMENT).text().equals("within") && conditions.size() <= MAX_CONDITIONS) {
                Map<String, List<String>> crossed = new HashMap<>();
                conditions.forEach((name, levels) -> factor.get(LEVELS)
                        .entries()
                        .forEach(level -> crossed.put(
                                levels.isEmpty() ? level.name() : name + "+" + level.name(),
                                Stream.concat(levels.stream(), Stream.of(toLevel(level)))
                                        .toList())));
                conditions = crossed;
            }
        }
        Map<String, List<String>> known = conditions;
        return eachCell(table, cell -> {
            List<String> levels = cell.isString() ? known.get(Typed.text(cell)) : null;
            return levels == null ? cell : Typed.list(levels.stream());
        });
    }

    static JsonNode withNames(JsonNode table, Place study) {
        Map<String, String> levels = new LinkedHashMap<>();
        for (Place factor : study.get(FACTORS).entries()) {
            factor.get(LEVELS).entries().forEach(level -> levels.put(toLevel(level), level.name()));
        }
        List<String> inOrder = List.copyOf(levels.keySet());
        Map<JsonNode, JsonNode> names = new HashMap<>();
        Function<JsonNode, JsonNode> naming = cell -> Typed.words(Typed.texts(cell).stream()
                .sorted(Comparator.comparing(inOrder::indexOf))
                .map(level -> levels.getOrDefault(level, REMOVED))
                .collect(Collectors.joining("+")));
        return eachCell(table, cell -> cell.isArray() ? names.computeIfAbsent(cell, naming) : cell);
    }

    static String toLevel(Place level) {
        return level.parent().parent().identity() + "." + level.identity();
    }

    private static JsonNode eachCell(JsonNode table, UnaryOperator<JsonNode> change) {
        ArrayNode rows = Typed.array();
        table.forEach(
                row -> rows.addArray().addAll(row.valueStream().map(change).toList()));
        return rows;
    }

    private static void replace(
            Place root,
            Function<Place, UnaryOperator<String>> reference,
            Function<Place, JsonNode> table,
            Function<Place, JsonNode> only) {
        for (Place place : root.all().filter(Place::isPresent).toList()) {
            if (place.type() instanceof Type.Reference
                    || (place.type() == Type.Special.WORLD && place.value().isString())) {
                place.set(reference.apply(place).apply(place.text()));
            } else if (place.type() instanceof Type.References) {
                place.set(Typed.exactList(Typed.texts(place.value()).stream()
                        .map(reference.apply(place))
                        .toList()));
            } else if (place.type() == Type.Special.ORDER && place.value().isArray()) {
                place.set(table.apply(place));
            } else if (place.type() == Type.Special.ONLY) {
                place.set(only.apply(place));
            }
        }
    }
}
