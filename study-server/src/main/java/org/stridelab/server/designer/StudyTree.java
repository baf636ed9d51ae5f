package org.stridelab.server.designer;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.study.StepFormat;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Between study files and the trees that the forms edit. */
final class StudyTree {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final int LINE = 110;

    private StudyTree() {}

    static ObjectNode parse(String json) {
        return (ObjectNode) MAPPER.readTree(json);
    }

    /** A file's tree, whose entries are taken for those of the earlier tree where they are evidently the same. */
    static ObjectNode of(String file, ObjectNode earlier, String newIdentities) {
        Place named = Place.ofStudy(earlier.deepCopy());
        References.byName(named);
        return of(file, study -> Identities.give(study, named, newIdentities));
    }

    /** The same for a file that is no version yet. */
    static ObjectNode of(String file, ObjectNode earlier) {
        return of(file, earlier, "f" + Sha256.hex(earlier + file).substring(0, 8) + "_");
    }

    /** The same where nothing came before it. */
    static ObjectNode of(String file) {
        return of(file, Typed.object(), "");
    }

    /** The same for a file that was written from a tree with these identities. */
    static ObjectNode of(String file, Map<String, String> identities) {
        return of(file, study -> Identities.restore(study, identities));
    }

    /** The study file, laid out for people unless that would take it over the limit. */
    static byte[] file(ObjectNode tree) {
        Place study = Place.ofStudy(tidy(tree));
        References.byName(study);
        JsonNode plain = plain(study);
        byte[] file = (laidOut(plain, "") + "\n").getBytes(StandardCharsets.UTF_8);
        return file.length <= StudyFile.MAX_BYTES ? file : plain.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** A tidy copy without identities. */
    static JsonNode plain(Place place) {
        JsonNode copy = tidy(place);
        copy.findParents(Place.IDENTITY).forEach(entry -> ((ObjectNode) entry).remove(Place.IDENTITY));
        return copy;
    }

    /** A course is one kind of world, so the forms have one choice for both. */
    static ObjectNode withCoursesAsWorlds(ObjectNode tree) {
        for (Place course : Place.ofStudy(tree)
                .all()
                .filter(place -> place.type() == Type.Special.COURSE && place.isPresent())
                .toList()) {
            course.parent().get(StepFormat.WORLD).set(course.value());
            course.remove();
        }
        return tree;
    }

    /** A copy in the format's order, without what says nothing: blanks, and lists and parts that may as well be left out. */
    static ObjectNode tidy(ObjectNode tree) {
        return (ObjectNode) tidy(Place.ofStudy(tree));
    }

    static boolean sayTheSame(ObjectNode one, ObjectNode other) {
        return areEqual(tidy(one), tidy(other));
    }

    /** A number is the same however it was written. */
    static boolean areEqual(JsonNode one, JsonNode other) {
        return one.equals(
                (first, second) -> first.equals(second)
                                || (first.isNumber()
                                        && second.isNumber()
                                        && Typed.text(first).equals(Typed.text(second)))
                        ? 0
                        : 1,
                other);
    }

    private static ObjectNode of(String file, Consumer<Place> identify) {
        ObjectNode tree = tidy(withCoursesAsWorlds(parse(StudyFile.respelled(file))));
        Place study = Place.ofStudy(tree);
        // The trial that a file without a procedure implies.
        Place steps = study.get(StudyFormat.PROCEDURE).get(StudyFormat.EACH_CONDITION);
        if (!steps.isPresent()) {
            steps.add(StepFormat.TRIAL);
        }
        identify.accept(study);
        References.byIdentity(study);
        return tree;
    }

    private static JsonNode tidy(Place place) {
        if (place.type() instanceof Entries) {
            return Typed.array()
                    .addAll(place.entries().stream().map(StudyTree::tidy).toList());
        }
        if (!(place.type() instanceof Part part)) {
            JsonNode copy = place.value().deepCopy();
            return place.type() == Type.Special.SETTINGS ? ((ObjectNode) copy).removeNulls() : copy;
        }
        ObjectNode tidy = Typed.object();
        Stream.of(
                        Stream.of(Place.IDENTITY, "$schema"),
                        part.tag().map(Part.Tag::key).stream(),
                        part.nameField().map(Field::key).stream())
                .flatMap(keys -> keys)
                .filter(place.value()::hasNonNull)
                .forEach(key -> tidy.set(key, place.value().get(key)));
        for (Place member : place.members()) {
            JsonNode value = member.isPresent() ? tidy(member) : null;
            if (value != null && !(value.isContainer() && value.isEmpty() && isEmptyByDefault(member.field()))) {
                tidy.set(member.field().key(), value);
            }
        }
        return tidy;
    }

    private static boolean isEmptyByDefault(Field<?> field) {
        return field.type() == Type.Special.SETTINGS
                || field.type() == Type.Special.ONLY
                || (field.type() instanceof Part part && part.needsNothing())
                || List.of().equals(field.fallback());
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
