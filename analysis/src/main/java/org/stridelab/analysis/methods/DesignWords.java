package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.orders.OrderScheme;
import org.stridelab.protocols.orders.OrderTable;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.world.World;

/** The design and the task, a sentence at a time. */
record DesignWords(Plans plans, Design design, SettingWords settings) {
    DesignWords(Plans plans) {
        this(plans, plans.study().design(), new SettingWords(plans));
    }

    List<String> ofTheDesign() {
        if (design.factors().isEmpty()) {
            return List.of("The study had a single condition.");
        }
        List<String> sentences = new ArrayList<>();
        sentences.add("The study had a "
                + (design.factors().size() > 1
                        ? design.factors().stream()
                                .map(factor -> Integer.toString(factor.levels().size()))
                                .collect(Collectors.joining(" × ", "", " "))
                        : "")
                + design.kind() + " design.");
        for (Factor factor : design.factors()) {
            sentences.add("The " + (factor.within() ? "within" : "between") + "-subjects factor "
                    + Prose.quoted(factor.name())
                    + (factor.blocked() ? ", which was blocked," : factor.bySession() ? ", which was the session," : "")
                    + " had the levels "
                    + Prose.list(factor.levels().stream()
                            .map(level -> Prose.quoted(level.name()) + inBrackets(ofLevel(factor, level)))
                            .toList())
                    + ".");
        }

        if (design.orderedConditions().size() > 1) {
            sentences.add(order());
        }
        sentences.addAll(blocks());
        plans.study()
                .allocation()
                .balancedWithin()
                .filter(unused -> plans.study().fullSet().orElse(design.groups().size()) > 1)
                .ifPresent(column -> sentences.add(
                        "The allocation was stratified by the roster's column " + Prose.quoted(column) + "."));
        return sentences;
    }

    /** Its settings, and its worlds if the factor's other levels have others. */
    private List<String> ofLevel(Factor factor, Factor.Level level) {
        Map<String, Set<String>> worlds = new HashMap<>();
        plans.firstTrials()
                .forEach(trial -> worlds.computeIfAbsent(
                                trial.levels().getOrDefault(factor.name(), ""), unused -> new TreeSet<>())
                        .add(trial.course()));
        boolean varies = plans.study().stepsVary()
                && worlds.values().stream().allMatch(own -> own.size() == 1)
                && worlds.values().stream().distinct().count() > 1;
        Stream<String> own = varies ? worlds.getOrDefault(level.name(), Set.of()).stream() : Stream.empty();
        return Stream.concat(
                        own.map(name -> "the world " + Prose.quoted(name)), settings.ofLevel(factor, level).stream())
                .toList();
    }

    /** For orders that leave conditions out, or repeat them. */
    private List<String> blocks() {
        OrderTable orders = plans.study().orders();
        OrderTable.Shape shape = orders.shape();
        int conditions = design.orderedConditions().size();
        List<String> sentences = new ArrayList<>();
        if (shape.fewest() < conditions) {
            sentences.add("Each participant ran " + range(shape.fewest(), shape.most()) + " of the " + conditions
                    + " conditions (an incomplete block design).");
        }
        if (orders.mirrored()) {
            sentences.add(
                    "Each participant ran their order and then its reverse, so that every condition of theirs came in two blocks.");
        } else if (shape.repeats()) {
            sentences.add("Conditions were repeated, so that a participant ran "
                    + range(shape.shortest(), shape.longest())
                    + " blocks, as in "
                    + Prose.list(orders.row(0).stream()
                            .map(at -> Prose.quoted(
                                    design.orderedConditions().get(at).name()))
                            .toList())
                    + ".");
        }
        return sentences;
    }

    private static String range(int least, int most) {
        return least == most ? Integer.toString(least) : least + " to " + most;
    }

    List<String> ofTheTask() {
        List<String> sentences = new ArrayList<>();
        List<World> measured = worlds(false);
        if (measured.isEmpty()) {
            return sentences;
        }
        sentences.add("Participants travelled " + inWords(measured, "along") + ".");
        List<World> practised =
                worlds(true).stream().filter(world -> !measured.contains(world)).toList();
        if (!practised.isEmpty()) {
            sentences.add("They practised " + inWords(practised, "on") + ".");
        }
        if (plans.study().tasks().stream().anyMatch(Descriptor::needsRoad)) {
            Stream.concat(measured.stream(), practised.stream())
                    .flatMap(world -> world.terms().stream())
                    .distinct()
                    .forEach(sentences::add);
        }
        plans.study().tasks().forEach(task -> sentences.addAll(task(task)));
        List<Descriptor> techniques = settings.techniques();
        techniques.forEach(technique -> sentences.add(technique(technique, techniques.size() == 1)));
        if (!settings.ofAll().isEmpty()) {
            sentences.add("Unless stated otherwise, " + plans.noun() + "s had " + Prose.series(settings.ofAll()) + ".");
        }
        sentences.add("All other settings had their default values.");
        return sentences;
    }

    private List<String> task(Descriptor task) {
        if (!plans.study().hasPhases()) {
            return List.of(Wording.capitalised(whatWasDone(task)) + ".");
        }
        String name = (task.kind() == Descriptor.Kind.SIDE_TASK ? "side task " : "task ") + Prose.quoted(task.name());
        String what = "In the " + name + (task.isPlugin() ? " (a plug-in), " : ", ") + whatWasDone(task) + ".";
        List<String> own = settings.ofTask(task);
        return own.isEmpty()
                ? List.of(what)
                : List.of(what, "Unless stated otherwise, the " + name + " had " + Prose.series(own) + ".");
    }

    private static String whatWasDone(Descriptor descriptor) {
        return descriptor.methods().isEmpty()
                ? "the " + (descriptor.kind() == Descriptor.Kind.TECHNIQUE ? "technique" : "task")
                        + "'s own description was "
                        + Prose.quoted(descriptor.description().replaceFirst("\\.$", ""))
                : descriptor.methods();
    }

    static String inBrackets(List<String> phrases) {
        return phrases.isEmpty() ? "" : " (" + Prose.series(phrases) + ")";
    }

    /** Such as "in the virtual world “arena”, …". A course comes after {@code onARoad}. */
    private static String inWords(List<World> worlds, String onARoad) {
        Map<String, List<String>> byPreposition = new LinkedHashMap<>();
        for (World world : worlds) {
            String preposition = world instanceof Course ? onARoad : "in";
            byPreposition
                    .computeIfAbsent(preposition, unused -> new ArrayList<>())
                    .add(world.inWords() + scenery(world));
        }
        return Prose.series(byPreposition.entrySet().stream()
                .map(kind -> kind.getKey() + " " + Prose.series(kind.getValue()))
                .toList());
    }

    private static String scenery(World world) {
        return switch (world.scenery()) {
            case FULL -> "";
            case PLAIN -> ", shown without scenery";
            case DARK -> ", shown in the dark with only the task's objects visible";
        };
    }

    private List<World> worlds(boolean practice) {
        Map<String, World> worlds = plans.study().worlds();
        return plans.trials()
                .filter(trial -> trial.practice() == practice)
                .map(trial -> trial.setup().courseSha256())
                .distinct()
                .map(worlds::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private String technique(Descriptor technique, boolean alone) {
        String name = technique.words() + (technique.isPlugin() ? " (a plug-in)" : "");
        List<String> own = settings.ofTechnique(technique);
        return (alone ? "Locomotion was by " + name + ": " : "In locomotion by " + name + ", ")
                + whatWasDone(technique)
                + (own.isEmpty() ? "" : ", with " + Prose.series(own)) + ".";
    }

    private String order() {
        OrderTable orders = plans.study().orders();
        List<String> blocked = design.factors().stream()
                .filter(Factor::blocked)
                .map(factor -> Prose.quoted(factor.name()))
                .toList();
        boolean nested = !blocked.isEmpty()
                && blocked.size()
                        < design.factors().stream().filter(Factor::isOrdered).count()
                && orders.scheme() != OrderScheme.FIXED
                && orders.scheme() != OrderScheme.TABLE;
        String rows = (nested ? ", which gave " : ", with ")
                + Prose.spelled(orders.size().orElse(0), "order") + ".";
        return (nested
                        ? "The conditions came in blocks by " + Prose.list(blocked)
                                + ". The order of the blocks, and separately that within them, "
                        : "The order of conditions ")
                + switch (orders.scheme()) {
                    case BALANCED_LATIN_SQUARE -> "followed a balanced Latin square (Williams, 1949)" + rows;
                    case LATIN_SQUARE -> "followed a Latin square" + rows;
                    case ALL_PERMUTATIONS -> "was counterbalanced over all permutations" + rows;
                    case RANDOM -> "was drawn at random for each participant.";
                    case FIXED ->
                        "was the same for everybody: "
                                + Prose.list(design.orderedConditions().stream()
                                        .map(condition -> Prose.quoted(condition.name()))
                                        .toList())
                                + ".";
                    case TABLE -> "followed a table made by the experimenters" + rows;
                };
    }
}
