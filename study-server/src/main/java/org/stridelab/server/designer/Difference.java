package org.stridelab.server.designer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What changed from one study file to another, in the words of the forms. It compares the forms themselves, so whatever
 * they can say, it can report.
 */
final class Difference {
    /** {@code from} is empty for what was added, and {@code to} for what was removed. */
    record Change(String what, String from, String to) {
        public boolean isLong() {
            return from.length() + to.length() > 70 || (from + to).contains("\n");
        }
    }

    private static final String NOTHING = "none";

    private final List<Change> changes = new ArrayList<>();

    private Difference() {}

    /** Only the sections that differ. */
    static Map<Section, List<Change>> between(Sheet before, Sheet after) {
        Map<Section, List<Change>> bySection = new LinkedHashMap<>();
        for (Section section : Section.values()) {
            bySection.put(section, between(section.form(before), section.form(after)));
        }
        bySection.values().removeIf(List::isEmpty);
        return bySection;
    }

    static List<Change> between(Group before, Group after) {
        Difference difference = new Difference();
        difference.compare(before, after);
        return difference.changes;
    }

    private void compare(Group before, Group after) {
        Map<String, Field> old = new LinkedHashMap<>();
        before.fields().forEach(field -> old.put(field.label(), field));
        for (Field field : after.fields()) {
            compare(after.nameOf(field), old.remove(field.label()), field);
        }
        old.values().forEach(field -> compare(after.nameOf(field), field, null));
        compareParts(before, after);
    }

    private void compare(String what, @Nullable Field before, @Nullable Field after) {
        Field either = Objects.requireNonNull(after == null ? before : after);
        if (valueOf(before).equals(valueOf(after))) {
            return;
        }
        String from = shown(before, either);
        String to = shown(after, either);
        if (!from.equals(to)) {
            changes.add(new Change(what, from, to.equals(NOTHING) ? to : (to + " " + either.unit()).strip()));
        } else if (either.place().value().isObject()) {
            changes.add(new Change(what, from, "another of the same name and length"));
        }
    }

    /** Parts are paired if they are equal, else by their title, else as they come. */
    private void compareParts(Group before, Group after) {
        Map<Group, Group> earlier = new HashMap<>();
        List<Group> removed = new ArrayList<>(before.groups());
        for (Function<Group, String> likeness :
                List.<Function<Group, String>>of(Difference::content, Group::title, Group::kind)) {
            Map<String, Deque<Group>> unpaired =
                    removed.stream().collect(Collectors.groupingBy(likeness, Collectors.toCollection(ArrayDeque::new)));
            for (Group part : after.groups()) {
                Deque<Group> alike = earlier.containsKey(part) ? null : unpaired.get(likeness.apply(part));
                if (alike != null && !alike.isEmpty()) {
                    removed.remove(alike.peek());
                    earlier.put(part, alike.remove());
                }
            }
        }
        removed.forEach(part -> alone(part, false));
        for (Group part : after.groups()) {
            Group paired = earlier.get(part);
            if (paired == null) {
                alone(part, true);
            } else {
                compare(paired, part);
            }
        }
        List<Group> kept = after.groups().stream()
                .filter(part -> earlier.containsKey(part) && !part.name().isEmpty())
                .map(earlier::get)
                .toList();
        if (!kept.equals(before.groups().stream().filter(kept::contains).toList())) {
            changes.add(new Change(
                    after.title().isEmpty() ? "Sequence" : "Sequence under “" + after.title() + "”",
                    titles(before),
                    titles(after)));
        }
    }

    private void alone(Group part, boolean added) {
        if (part.name().isEmpty()) {
            // A plug-in's topic is in the catalogue of only one version.
            part.fields().forEach(field -> compare(field.label(), added ? null : field, added ? field : null));
            return;
        }
        String summary = part.all()
                .map(group -> group.fields().stream()
                        .filter(field ->
                                field.place().isPresent() && !field.text().isEmpty())
                        .map(field -> field.label() + ": "
                                + (field.inWords().replace("\n", " / ") + " " + field.unit()).strip())
                        .collect(Collectors.joining("; ")))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        changes.add(
                new Change((added ? "Added " : "Removed ") + part.name(), added ? "" : summary, added ? summary : ""));
    }

    private static String content(Group group) {
        return group.all()
                .map(part -> part.kind()
                        + part.fields().stream()
                                .filter(field -> field.place().isPresent())
                                .map(field -> field.label() + "=" + valueOf(field))
                                .sorted()
                                .toList())
                .collect(Collectors.joining());
    }

    private static String titles(Group group) {
        return group.groups().stream().map(Group::title).collect(Collectors.joining(", "));
    }

    private static String valueOf(@Nullable Field field) {
        return field == null || !field.place().isPresent()
                ? ""
                : field.place().value().toString();
    }

    private static String shown(@Nullable Field field, Field other) {
        String words = field == null ? other.fallback() : field.inWords();
        return words.isEmpty() ? NOTHING : words;
    }
}
