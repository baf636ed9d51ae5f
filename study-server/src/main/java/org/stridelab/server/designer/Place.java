package org.stridelab.server.designer;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place in a draft's tree, as the format describes it. It need not exist yet. A null there is a field that was left
 * blank: the forms keep showing it, and the study file leaves it out.
 */
final class Place {
    /** The member that holds an entry's identity, which no other entry of its list has had. A study file has none. */
    static final String IDENTITY = "@";

    private final @Nullable Place parent;
    private final Field<?> field;
    /** Of the root, or of an entry of a list. Other places look their value up. */
    private final @Nullable ObjectNode node;

    private Place(@Nullable Place parent, Field<?> field, @Nullable ObjectNode node) {
        this.parent = parent;
        this.field = field;
        this.node = node;
    }

    static Place root(Part format, ObjectNode tree) {
        return new Place(null, Field.of("", "", format), tree);
    }

    static Place ofStudy(ObjectNode tree) {
        return root(StudyFormat.STUDY, tree);
    }

    static String newIdentity() {
        return "_" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** The member with this field's key, as this kind of part declares it. */
    Place get(Field<?> member) {
        return new Place(this, part().field(member.key()).orElse(member), null);
    }

    /** The same entry, as a descriptor describes it. */
    Place as(Part kind) {
        return parent().entry(kind, Objects.requireNonNull(node));
    }

    /** The places that this lies in, from the nearest to the root. */
    Stream<Place> outer() {
        return parent == null ? Stream.empty() : Stream.concat(Stream.of(parent), parent.outer());
    }

    /** In a place for settings. The catalogue knows its type. */
    Place setting(String key) {
        return new Place(this, Field.of(key, key, Type.Text.line(0)).optional(), null);
    }

    List<Place> settings() {
        return value().propertyNames().stream().map(this::setting).toList();
    }

    /** None, unless this is a part. */
    List<Place> members() {
        if (!(type() instanceof Part part)) {
            return List.of();
        }
        Stream<Field<?>> others = value().propertyNames().stream()
                .filter(key -> !key.equals(IDENTITY) && !key.equals("$schema"))
                .flatMap(key -> part.field(key).stream());
        return Stream.concat(
                        part.fields().stream(),
                        others.filter(other -> !part.fields().contains(other)))
                .map(this::get)
                .toList();
    }

    /** None, unless this is a list of parts. */
    List<Place> entries() {
        return type() instanceof Entries list
                ? value().valueStream()
                        .flatMap(entry -> kindOf(entry, list).map(kind -> entry(kind, (ObjectNode) entry)).stream())
                        .toList()
                : List.of();
    }

    /** This place and all inside it. */
    Stream<Place> all() {
        return Stream.concat(
                Stream.of(this),
                Stream.concat(members().stream(), entries().stream()).flatMap(Place::all));
    }

    /** The nearest such member of the parts around this place. */
    Place around(Field<?> wanted) {
        return type() instanceof Part part
                        && part.field(wanted.key()).filter(wanted::equals).isPresent()
                ? get(wanted)
                : parent().around(wanted);
    }

    Place parent() {
        return Objects.requireNonNull(parent);
    }

    Place root() {
        return parent == null ? this : parent.root();
    }

    Field<?> field() {
        return field;
    }

    Type<?> type() {
        return field.type();
    }

    Part part() {
        return (Part) type();
    }

    Entries listType() {
        return (Entries) type();
    }

    boolean is(Part kind) {
        return type().equals(kind);
    }

    boolean isEntry() {
        return parent != null && node != null;
    }

    String identity() {
        return value().path(IDENTITY).asString("");
    }

    /** Of a part: what its name field says, or else the tag that identifies it; empty if it has neither. */
    String name() {
        return part().nameField()
                .map(name -> get(name).text())
                .or(part()::fixedName)
                .orElse("");
    }

    /** What an entry is called in a sentence. */
    String nameOrNumber() {
        return name().isEmpty() ? Integer.toString(number()) : name();
    }

    /** The list's first entry with this name. */
    Optional<Place> named(String name) {
        return entries().stream().filter(entry -> entry.name().equals(name)).findFirst();
    }

    /** An entry's place in its list, from 1. */
    int number() {
        JsonNode list = parent().value();
        return 1
                + IntStream.range(0, list.size())
                        .filter(at -> isThis(list.get(at)))
                        .findFirst()
                        .orElse(-1);
    }

    /** It stays the same when entries are moved or renamed. */
    String path() {
        return path(Place::identity);
    }

    /** As the study file's reader names the place of a problem. */
    String pathInFile() {
        return path(entry -> Integer.toString(entry.number() - 1));
    }

    JsonNode value() {
        return node != null ? node : parent().value().path(field.key());
    }

    boolean isPresent() {
        return !value().isMissingNode() && !value().isNull();
    }

    /** Whether it has a value, or was left blank. */
    boolean isShown() {
        return !value().isMissingNode();
    }

    /** A single value as somebody would type it; empty for anything else. */
    String text() {
        return Typed.text(value());
    }

    /** What it says, to be compared: a value that is left out says the same as its fallback. */
    Object meaning() {
        return value().isContainer() ? value() : isPresent() ? text() : Typed.fallbackOf(field);
    }

    Place set(JsonNode value) {
        parent().object().set(field.key(), value);
        return this;
    }

    Place set(String text) {
        return set(Typed.words(text));
    }

    /** Takes a copy of what another part says in these fields. */
    void copy(Place other, Field<?>... fields) {
        Stream.of(fields)
                .map(other::get)
                .filter(Place::isPresent)
                .forEach(given -> get(given.field).set(given.value().deepCopy()));
    }

    Place blank() {
        return set(NullNode.getInstance());
    }

    /** Appends a new entry to the list at this place. */
    Place add(Part kind) {
        if (!value().isArray()) {
            set(Typed.array());
        }
        ObjectNode entry = ((ArrayNode) value()).addObject();
        entry.put(IDENTITY, kind.fixedName().orElseGet(Place::newIdentity));
        kind.tag().ifPresent(tag -> entry.put(tag.key(), tag.value()));
        return entry(kind, entry);
    }

    /** The same with a name, to which the joint and a number are added if it is taken. */
    Place add(Part kind, String name, String joint) {
        String free = Typed.unused(name, joint, this);
        Place entry = add(kind);
        kind.nameField().ifPresent(field -> entry.get(field).set(free));
        return entry;
    }

    Place remove() {
        if (parent().value() instanceof ArrayNode list) {
            list.removeIf(this::isThis);
        } else if (parent().value() instanceof ObjectNode object) {
            object.remove(field.key());
        }
        return this;
    }

    /** Moves an entry so many places down its list. */
    Place move(int by) {
        int to = number() - 1 + by;
        remove();
        ((ArrayNode) parent().value()).insert(Math.max(0, to), node);
        return this;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isThis(JsonNode entry) {
        return entry == node;
    }

    /** Once an entry has an identity, typing a built-in questionnaire's id into it does not make it another kind. */
    static Optional<Part> kindOf(JsonNode entry, Entries list) {
        boolean byIdentity = entry.has(IDENTITY)
                && list.kinds().stream().anyMatch(kind -> kind.fixedName().isPresent());
        return list.kindOf(key -> Typed.text(entry.path(byIdentity ? IDENTITY : key)))
                .map(kind -> entry.has(IDENTITY) || fits(entry, kind)
                        ? kind
                        : list.untagged().orElse(kind));
    }

    /** Whether that kind has room for all that an entry holds. */
    private static boolean fits(JsonNode entry, Part kind) {
        return entry.propertyNames().stream()
                        .allMatch(key -> key.equals("$schema")
                                || kind.field(key).isPresent()
                                || kind.tag().map(Part.Tag::key).equals(Optional.of(key)))
                && kind.fields().stream()
                        .allMatch(field -> !(field.type() instanceof Entries inner)
                                || entry.path(field.key())
                                        .valueStream()
                                        .allMatch(one -> kindOf(one, inner)
                                                .filter(found -> fits(one, found))
                                                .isPresent()));
    }

    private Place entry(Part kind, ObjectNode entry) {
        return new Place(this, Field.of("", kind.noun(), kind), entry);
    }

    private String path(Function<Place, String> ofEntry) {
        if (parent == null) {
            return "";
        }
        String above = parent.path(ofEntry);
        return isEntry() ? above + "[" + ofEntry.apply(this) + "]" : above + (above.isEmpty() ? "" : ".") + field.key();
    }

    private ObjectNode object() {
        if (!value().isObject()) {
            set(Typed.object());
        }
        return (ObjectNode) value();
    }
}
