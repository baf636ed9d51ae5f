package org.stridelab.server.designer;

import com.github.difflib.DiffUtils;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;
import tools.jackson.databind.JsonNode;

/**
 * What changed from one tree to another, in the words of the forms. It compares the forms themselves, so whatever they can
 * say, it can report.
 */
final class Difference {
    private static final String NOTHING = "none";
    private static final int MAX_IN_A_WORLD = 20;

    private final List<Change> changes = new ArrayList<>();

    private Difference() {}

    /** Only the sections that differ. */
    static Map<Section, List<Change>> between(FormSource before, FormSource after) {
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
        Map<String, Control> old = byKey(before.controls(), Control::name);
        after.controls().forEach(control -> compare(after.nameOf(control), old.remove(control.name()), control));
        old.values().forEach(control -> compare(after.nameOf(control), control, null));

        Map<String, Group> earlier = byKey(before.groups(), Difference::keyOf);
        Map<String, Group> later = byKey(after.groups(), Difference::keyOf);
        before.groups().stream().filter(part -> !later.containsKey(keyOf(part))).forEach(part -> alone(part, false));
        later.forEach((key, part) -> Optional.ofNullable(earlier.get(key))
                .ifPresentOrElse(same -> compare(same, part), () -> alone(part, true)));

        // The fewest moves that explain the new sequence.
        DiffUtils.diff(
                        earlier.keySet().stream().filter(later::containsKey).toList(),
                        later.keySet().stream().filter(earlier::containsKey).toList())
                .getDeltas()
                .stream()
                .flatMap(delta -> delta.getTarget().getLines().stream())
                .forEach(
                        key -> moved(Objects.requireNonNull(earlier.get(key)), Objects.requireNonNull(later.get(key))));
    }

    private void compare(String what, @Nullable Control before, @Nullable Control after) {
        Control either = Objects.requireNonNull(after == null ? before : after);
        if (StudyTree.areEqual(valueOf(before), valueOf(after))) {
            return;
        }
        String from = shown(before, either);
        String to = shown(after, either);
        if (!from.equals(to)) {
            changes.add(new Change(
                    either.name(), what, from, to.equals(NOTHING) ? to : (to + " " + either.unit()).strip()));
        }
        if (before != null && after != null && either.place().type() == Type.Special.WORLD) {
            compareWorlds(what, before.place(), after.place());
        }
    }

    /** An uploaded world under the same name is the same world, changed. */
    private void compareWorlds(String what, Place before, Place after) {
        World earlier = WorldControls.read(before).orElse(null);
        World later = WorldControls.read(after).orElse(null);
        if (earlier == null
                || later == null
                || !earlier.name().equals(later.name())
                || !WorldFile.formatOf(earlier).equals(WorldFile.formatOf(later))) {
            return;
        }
        Place from = Place.root(WorldFile.formatOf(earlier), StudyTree.parse(earlier.json()));
        Place to = Place.root(from.part(), StudyTree.parse(later.json()));
        Identities.give(from, Place.root(from.part(), Typed.object()), "");
        Identities.give(to, from, "new");
        PartForm parts = new PartForm(FormSource.of(Typed.object(), Catalogue.builtIn()));
        List<Change> inside = between(parts.card(from), parts.card(to));
        inside.stream()
                .limit(MAX_IN_A_WORLD)
                .forEach(change -> changes.add(
                        new Change(after.path(), what + " › " + change.what(), change.from(), change.to())));
        if (inside.size() > MAX_IN_A_WORLD) {
            changes.add(new Change(after.path(), what, "", inside.size() - MAX_IN_A_WORLD + " more changes"));
        }
    }

    private void moved(Group before, Group after) {
        if (after.place().isEntry()) {
            changes.add(new Change(
                    after.place().parent().path() + Merge.SEQUENCE,
                    "Moved " + after.name(),
                    "place " + before.place().number(),
                    "place " + after.place().number()));
        }
    }

    private void alone(Group part, boolean added) {
        if (!part.place().isEntry()) {
            // A plug-in's topic is in the catalogue of only one version.
            part.controls()
                    .forEach(control -> compare(control.label(), added ? null : control, added ? control : null));
            return;
        }
        String summary =
                part.all().map(Group::summary).filter(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
        changes.add(new Change(
                part.path(),
                (added ? "Added " : "Removed ") + part.name(),
                added ? "" : summary,
                added ? summary : ""));
    }

    /** The topics of the settings share one place. */
    private static String keyOf(Group group) {
        return group.place().isEntry() ? group.path() : group.path() + " " + group.title();
    }

    private static <T> Map<String, T> byKey(List<T> all, Function<T, String> key) {
        Map<String, T> byKey = new LinkedHashMap<>();
        all.forEach(one -> byKey.put(key.apply(one), one));
        return byKey;
    }

    private static JsonNode valueOf(@Nullable Control control) {
        return control == null || !control.place().isPresent()
                ? Typed.words("")
                : control.place().value();
    }

    private static String shown(@Nullable Control control, Control other) {
        String words = control == null ? other.fallback() : control.inWords();
        return words.isEmpty() ? NOTHING : words;
    }
}
