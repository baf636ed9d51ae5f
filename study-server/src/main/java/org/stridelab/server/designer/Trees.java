package org.stridelab.server.designer;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Between study files and the trees that the forms edit. */
final class Trees {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final int LINE = 110;
    private static final List<String> KEY_ORDER = List.of(
            "format",
            "id",
            "title",
            "description",
            "seed",
            "order",
            "settings",
            "factors",
            "sessions",
            "consent",
            "procedure",
            "questionnaires",
            "course");

    private Trees() {}

    /** The study's tree, with the lap that a file without a procedure implies. */
    static ObjectNode of(Study study) {
        ObjectNode tree = (ObjectNode) withoutBlanks(parse(study.text()));
        Place laps = new Place(tree).get("procedure").get("eachCondition");
        if (!laps.isPresent()) {
            laps.add(template("{'type': 'trial'}"));
        }
        return tree;
    }

    static ObjectNode parse(String json) {
        return (ObjectNode) MAPPER.readTree(json);
    }

    /** A piece of a study file that this package spells out, with single quotes for double ones. */
    static ObjectNode template(String json) {
        return parse(json.replace('\'', '"'));
    }

    /** The study file, laid out for people unless that would take it over the limit. */
    static byte[] file(ObjectNode tree) {
        ObjectNode ordered = tree.objectNode();
        KEY_ORDER.forEach(ordered::putNull);
        JsonNode whole = withoutBlanks(ordered.setAll(tree));
        byte[] file = (laidOut(whole, "") + "\n").getBytes(StandardCharsets.UTF_8);
        return file.length <= StudyFile.MOST_BYTES ? file : whole.toString().getBytes(StandardCharsets.UTF_8);
    }

    static boolean sayTheSame(ObjectNode one, ObjectNode other) {
        return withoutBlanks(parse(one.toString())).equals(withoutBlanks(parse(other.toString())));
    }

    /** Both lines of changes since the base. Where they changed the same thing, mine stands. */
    static JsonNode merge(JsonNode base, JsonNode mine, JsonNode theirs) {
        if (withoutBlanks(mine).equals(base)) {
            return theirs;
        }
        if (mine instanceof ObjectNode own && !theirs.equals(base) && theirs.isObject()) {
            ObjectNode merged = own.objectNode();
            Stream.concat(mine.propertyNames().stream(), theirs.propertyNames().stream())
                    .distinct()
                    .forEach(key -> {
                        JsonNode member = mergeMember(key, base.path(key), mine.path(key), theirs.path(key));
                        if (!member.isMissingNode()) {
                            merged.set(key, member);
                        }
                    });
            return merged;
        }
        if (mine instanceof ArrayNode own && linesUp(base, mine) && linesUp(base, theirs)) {
            ArrayNode merged = own.arrayNode();
            IntStream.range(0, mine.size())
                    .forEach(at -> merged.add(merge(base.get(at), mine.get(at), theirs.get(at))));
            return merged;
        }
        return mine;
    }

    /** Half of one course and half of another is no course. */
    private static JsonNode mergeMember(String key, JsonNode base, JsonNode mine, JsonNode theirs) {
        return key.equals("course") && !mine.equals(base) ? mine : merge(base, mine, theirs);
    }

    /** Whether both lists have the same things in the same places, whatever changed inside them. */
    private static boolean linesUp(JsonNode base, JsonNode list) {
        return base.isArray()
                && list.isArray()
                && list.size() == base.size()
                && IntStream.range(0, base.size())
                        .allMatch(at -> base.get(at).isObject()
                                && Stream.of("type", "name", "id", "questionnaire", "practice")
                                        .allMatch(key -> base.get(at)
                                                .path(key)
                                                .equals(list.get(at).path(key))));
    }

    private static JsonNode withoutBlanks(JsonNode node) {
        if (node instanceof ArrayNode list) {
            return list.arrayNode()
                    .addAll(list.valueStream().map(Trees::withoutBlanks).toList());
        }
        if (!(node instanceof ObjectNode object)) {
            return node;
        }
        ObjectNode kept = object.objectNode();
        object.forEachEntry((key, member) -> {
            JsonNode value = withoutBlanks(member);
            if (!value.isNull() && !(key.matches("settings|sessions") && value.isObject() && value.isEmpty())) {
                kept.set(key, value);
            }
        });
        return kept;
    }

    private static String laidOut(JsonNode node, String indent) {
        if (!node.isContainer() || node.isEmpty()) {
            return node.toString();
        }
        String inner = indent + "  ";
        List<String> parts = node.isArray()
                ? node.valueStream().map(item -> laidOut(item, inner)).toList()
                : node.propertyStream()
                        .map(member -> Typed.words(member.getKey()) + ": " + laidOut(member.getValue(), inner))
                        .toList();
        String line = String.join(", ", parts);
        String body = !indent.isEmpty() && indent.length() + line.length() < LINE && !line.contains("\n")
                ? " " + line + " "
                : "\n" + inner + String.join(",\n" + inner, parts) + "\n" + indent;
        return node.isArray() ? "[" + body + "]" : "{" + body + "}";
    }
}
