package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Sha256;

/** A part of a form: fields, the parts inside it, and its buttons. Its public methods are for the template. */
final class Group {
    enum Look {
        /** No frame of its own. */
        PLAIN,
        CARD,
        /** A card that is shut until it is wanted. */
        FOLDED,
        /** An entry of a list inside a card. */
        ENTRY,
        /** A card whose parts are the columns of a table. */
        COLUMNS
    }

    private final String path;
    private final Look look;
    private final String title;
    private final List<Field> fields = new ArrayList<>();
    private final List<Group> groups = new ArrayList<>();
    private final List<Action> tools = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<Upload> uploads = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    private String kind;
    private String name = "";
    private String help = "";
    private boolean unfolded;

    Group(Place place, Look look, String title) {
        path = place.path();
        this.look = look;
        this.title = title;
        kind = title;
    }

    /**
     * Makes it something that can be added and removed.
     *
     * @param sort two versions of a group have the same
     * @param inSentence such as "level fast"
     */
    Group entry(String sort, String inSentence) {
        kind = sort;
        name = inSentence;
        return this;
    }

    Group help(String sentence) {
        help = sentence;
        return this;
    }

    Group unfolded(boolean open) {
        unfolded = open;
        return this;
    }

    Group with(Field... more) {
        fields.addAll(List.of(more));
        return this;
    }

    Group with(Group part) {
        groups.add(part);
        return this;
    }

    /** A button below the group. */
    Group with(Action action) {
        actions.add(action);
        return this;
    }

    Group with(Upload upload) {
        uploads.add(upload);
        return this;
    }

    /** Buttons beside the title. */
    Group withTools(List<Action> more) {
        tools.addAll(more);
        return this;
    }

    /** This group and all inside it, from the top of the page. */
    Stream<Group> all() {
        return Stream.concat(Stream.of(this), groups.stream().flatMap(Group::all));
    }

    Stream<Field> allFields() {
        return all().flatMap(group -> group.fields.stream());
    }

    Optional<Action> action(String id) {
        return all().flatMap(group -> Stream.of(
                                group.tools.stream(),
                                group.actions.stream(),
                                group.fields.stream().flatMap(field -> Stream.ofNullable(field.removal())))
                        .flatMap(stream -> stream))
                .filter(action -> action.id().equals(id))
                .findFirst();
    }

    Optional<Upload> upload(String id) {
        return all().flatMap(group -> group.uploads.stream())
                .filter(upload -> upload.id().equals(id))
                .findFirst();
    }

    /** Stores the fields that were sent, and leaves the others. */
    void take(Map<String, List<String>> sent) {
        List<Field> changed = new ArrayList<>();
        for (Field field : allFields().toList()) {
            List<String> values = sent.get(field.name());
            if (values != null && field.take(values)) {
                changed.add(field);
            }
        }
        // All mentions are found before any is changed, so that two names can be swapped.
        Map<Place, String> renamed = new LinkedHashMap<>();
        changed.forEach(field -> field.mentions()
                .forEach(place -> renamed.put(place, field.place().text())));
        renamed.forEach(Place::set);
    }

    /** Tells whether a form that comes back still shows the draft as it is, and which of its fields were typed in. */
    String fingerprint() {
        String shape = all().map(group -> group.path + group.kind + group.actions.size())
                .collect(Collectors.joining("\n"));
        return Stream.concat(Stream.of(mark("", shape)), allFields().map(field -> mark(field.name(), field.text())))
                .collect(Collectors.joining(" "));
    }

    /** The fields whose text is not what the form with this fingerprint showed. */
    static Map<String, List<String>> typedSince(String fingerprint, Map<String, List<String>> sent) {
        Set<String> shown = Set.copyOf(List.of(fingerprint.split(" ")));
        Map<String, List<String>> typed = new HashMap<>(sent);
        typed.entrySet().removeIf(field -> shown.contains(mark(field.getKey(), Field.textOf(field.getValue()))));
        return typed;
    }

    private static String mark(String name, String text) {
        return Sha256.hex(name + "=" + text).substring(0, 10);
    }

    String kind() {
        return kind;
    }

    /** Such as "Top speed of level fast". */
    public String nameOf(Field field) {
        return name.isEmpty() ? field.label() : field.label() + " of " + name;
    }

    public String name() {
        return name;
    }

    public String path() {
        return path;
    }

    public String look() {
        return look.name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    public String help() {
        return help;
    }

    public boolean isOpen(String at) {
        return unfolded
                || all().anyMatch(group -> !group.errors.isEmpty() || (!name.isEmpty() && group.path.equals(at)))
                || allFields()
                        .anyMatch(field ->
                                !field.errors().isEmpty() || field.name().equals(at));
    }

    public List<Field> fields() {
        return fields;
    }

    public List<Group> groups() {
        return groups;
    }

    public List<Action> tools() {
        return tools;
    }

    public List<Action> actions() {
        return actions;
    }

    public List<Upload> uploads() {
        return uploads;
    }

    public List<String> errors() {
        return errors;
    }
}
