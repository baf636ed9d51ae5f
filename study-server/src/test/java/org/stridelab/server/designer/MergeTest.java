package org.stridelab.server.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import tools.jackson.databind.node.ObjectNode;

/** Two people press random buttons and type into random fields of one version. */
class MergeTest {
    private static final int SEEDS = Integer.getInteger("merges", 40);
    private static final List<Section> SECTIONS = List.of(
            Section.BASICS,
            Section.FACTORS,
            Section.FACTORS,
            Section.SETTINGS,
            Section.QUESTIONNAIRES,
            Section.QUESTIONNAIRES,
            Section.PROCEDURE,
            Section.PROCEDURE,
            Section.WORLDS,
            Section.CONSENT);

    @Test
    void editsToDifferentThingsMergeUnaskedAndNoEditVanishesUnasked() throws IOException {
        Editing base = Editing.of(Editing.everyKey());
        int unasked = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random chance = new Random(seed);
            // Half of the pairs work on one page, where they meet more often.
            List<Section> sections = seed % 2 == 0 ? SECTIONS : List.of(pick(SECTIONS, chance));
            Editing mine = edited(base, sections, 1 + chance.nextInt(6), chance);
            Editing theirs = edited(base, sections, 1 + chance.nextInt(6), chance);
            Map<String, String> before = factsOf(base.tree);
            Map<String, String> myEdits = edits(before, factsOf(mine.tree));
            Map<String, String> theirEdits = edits(before, factsOf(theirs.tree));
            for (Editing winner : List.of(mine, theirs)) {
                Merge merge = new Merge(base.tree, mine.tree, theirs.tree, conflict -> winner == theirs);
                assertHasEveryEdit(merge, List.of(before, myEdits, theirEdits), factsOf(winner.tree), seed);
                assertAsksWhereTheyMeet(merge.conflicts(), myEdits, theirEdits, seed);
                unasked += merge.conflicts().isEmpty() && winner == mine ? 1 : 0;
            }
        }
        assertThat(unasked).as("both outcomes are tried").isBetween(SEEDS / 2, SEEDS * 19 / 20);
    }

    /** A colleague who edits the file has no identities to give. */
    @Test
    void anEditOfTheFileMergesAsTheSameEditInTheFormsDoesOrIsAskedAbout() throws IOException {
        Editing base = Editing.of(Editing.everyKey());
        int compared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random chance = new Random(seed);
            List<Section> section = List.of(pick(SECTIONS, chance));
            Editing mine = edited(base, section, 3, chance);
            Editing theirs = edited(base, section, 1, chance);
            Merge byForms = new Merge(base.tree, mine.tree, theirs.tree, conflict -> false);
            Merge byFile = new Merge(base.tree, mine.tree, StudyTree.of(theirs.file(), base.tree), conflict -> false);
            if (byFile.conflicts().isEmpty() && catchThrowable(theirs::read) == null) {
                assertThat(new String(StudyTree.file(byFile.tree()), StandardCharsets.UTF_8))
                        .as("seed %d", seed)
                        .isEqualTo(new String(StudyTree.file(byForms.tree()), StandardCharsets.UTF_8));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(SEEDS / 3);
    }

    @Test
    void aFieldThatWasTypedInAndClearedIsNoEdit() {
        Editing base = Editing.of("");
        Editing mine = base.copy()
                .type("seed", "5")
                .type("seed", "")
                .type("settings.jump.speedMps", "3")
                .type("settings.jump.speedMps", "");
        Merge merge = new Merge(
                base.tree,
                mine.tree,
                base.copy().type("seed", "9").type("settings.jump.speedMps", "4").tree,
                conflict -> false);
        assertThat(merge.conflicts()).isEmpty();
        assertThat(merge.tree().toString()).contains("\"seed\":9", "Mps\":4");
    }

    private static void assertHasEveryEdit(
            Merge merge, List<Map<String, String>> factsThenEdits, Map<String, String> winners, int seed) {
        Map<String, String> merged = factsOf(merge.tree());
        Map<String, String> wanted = new HashMap<>();
        factsThenEdits.forEach(wanted::putAll);
        for (String fact : Stream.concat(wanted.keySet().stream(), merged.keySet().stream())
                .toList()) {
            // Which of two entries comes first is only said of those that the version had, and both have kept.
            boolean moot = fact.contains(Merge.SEQUENCE)
                    && (!factsThenEdits.get(0).containsKey(fact)
                            || factsThenEdits.stream().anyMatch(side -> "".equals(side.get(fact))));
            boolean asked = merge.conflicts().stream().anyMatch(conflict -> isIn(fact, conflict));
            if (!moot) {
                assertThat(merged.getOrDefault(fact, ""))
                        .as("seed %d, %s", seed, fact)
                        .isEqualTo((asked ? winners : wanted).getOrDefault(fact, ""));
            }
        }
    }

    private static void assertAsksWhereTheyMeet(
            List<String> conflicts, Map<String, String> mine, Map<String, String> theirs, int seed) {
        for (String conflict : conflicts) {
            assertThat(List.of(mine, theirs))
                    .as("seed %d: both have changed %s", seed, conflict)
                    .allMatch(edits -> edits.keySet().stream().anyMatch(fact -> isIn(fact, conflict)));
            assertThat(conflict.endsWith(Merge.SEQUENCE) || mine.containsKey(conflict) || theirs.containsKey(conflict))
                    .as("seed %d: %s is no more than was changed", seed, conflict)
                    .isTrue();
        }
        mine.forEach((fact, value) -> {
            if (!fact.contains(Merge.SEQUENCE)
                    && !theirs.getOrDefault(fact, value).equals(value)) {
                assertThat(conflicts).as("seed %d: %s is asked", seed, fact).anyMatch(conflict -> isIn(fact, conflict));
            }
        });
    }

    private static boolean isIn(String fact, String conflict) {
        return fact.equals(conflict)
                || (fact.startsWith(conflict) && ".[ ".indexOf(fact.charAt(conflict.length())) >= 0);
    }

    private static Editing edited(Editing base, List<Section> sections, int edits, Random chance) {
        Editing editing = base.copy();
        for (int edit = 0; edit < edits; edit++) {
            Group form = pick(sections, chance).form(editing.sheet());
            List<Action> actions = form.allActions().toList();
            if (!actions.isEmpty() && chance.nextBoolean()) {
                Action action = pick(actions, chance);
                action.run()
                        .apply(
                                action.options().isEmpty()
                                        ? ""
                                        : pick(action.options(), chance).value());
                continue;
            }
            form.allControls()
                    .skip(chance.nextInt((int) Math.max(1, form.allControls().count())))
                    .findFirst()
                    .ifPresent(control -> control.take(
                            switch (control.kind()) {
                                case "select" -> pick(control.options(), chance).value();
                                case "checkbox" -> control.text().isEmpty() ? "true" : "";
                                case "checkboxes" ->
                                    control.options().stream()
                                            .map(Option::value)
                                            .filter(value -> chance.nextBoolean())
                                            .collect(Collectors.joining("\n"));
                                default ->
                                    chance.nextInt(8) == 0
                                            ? ""
                                            : (control.kind().equals("number") ? "" : "e")
                                                    + (100 + chance.nextInt(900));
                            }));
        }
        return editing;
    }

    /** Every value, every entry, and which of two entries comes first, by identity. */
    private static Map<String, String> factsOf(ObjectNode tree) {
        Map<String, String> facts = new HashMap<>();
        Place.ofStudy(StudyTree.tidy(tree)).all().filter(Place::isPresent).forEach(place -> {
            if (place.type() instanceof Entries) {
                List<String> identities =
                        place.entries().stream().map(Place::identity).toList();
                identities.forEach(one -> identities.stream()
                        .filter(other -> one.compareTo(other) < 0)
                        .forEach(other -> facts.put(
                                place.path() + Merge.SEQUENCE + " " + one + " " + other,
                                String.valueOf(identities.indexOf(one) < identities.indexOf(other)))));
            } else if (place.type() == Type.Special.SETTINGS) {
                place.settings().forEach(setting -> facts.put(setting.path(), setting.text()));
            } else if (place.type() instanceof Type.References) {
                place.value().forEach(name -> facts.merge(place.path() + " " + name, "x", String::concat));
            } else if (place.isEntry() || !(place.type() instanceof Part part && part.needsNothing())) {
                facts.put(
                        place.path(),
                        place.type() instanceof Part
                                ? "there"
                                : place.value().isContainer() ? place.value().toString() : place.text());
            }
        });
        return facts;
    }

    /** What is gone is empty. */
    private static Map<String, String> edits(Map<String, String> before, Map<String, String> after) {
        Map<String, String> edits = new HashMap<>(after);
        before.forEach(
                (fact, value) -> edits.compute(fact, (key, now) -> now == null ? "" : now.equals(value) ? null : now));
        return edits;
    }

    private static <T> T pick(List<T> all, Random chance) {
        return all.get(chance.nextInt(all.size()));
    }
}
