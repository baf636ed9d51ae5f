package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.session.Listed;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Slot;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;

/** Describes a trial list from its trials, in the same words whatever order they are in. */
public final class ListWords {

    private static final int MAX_VALUES_NAMED = 15;

    /** By their rows. */
    private final List<Step.Trial> trials;

    private final List<Staircase> staircases;

    private ListWords(List<Step.Trial> dealt) {
        trials = dealt.stream()
                .sorted(Comparator.comparingInt(trial -> listed(trial).row()))
                .toList();
        staircases = trials.stream()
                .flatMap(trial -> trial.staircase().stream())
                .distinct()
                .sorted(Comparator.comparing(Staircase::name))
                .toList();
    }

    /** The lists among some steps, by the number of their first trial. */
    public static Map<Integer, ListWords> in(List<Step> steps) {
        return Step.trialsIn(steps)
                .filter(trial -> trial.listed() != null)
                .collect(Collectors.groupingBy(
                        Step.Trial::firstOfList, Collectors.collectingAndThen(Collectors.toList(), ListWords::new)));
    }

    /** By their rows. Those of a staircase have its first level. */
    public List<Step.Trial> trials() {
        return trials;
    }

    /** The keys of the trials' own settings that they do not all have one value of. */
    public Set<String> varied() {
        Set<String> keys = variedAmong(TrialSetup::settings);
        staircases.forEach(staircase -> keys.add(staircase.setting()));
        return keys;
    }

    /** A trial with only what all of them have in common. */
    public Step.Trial common() {
        TrialSetup first = trials.get(0).setup();
        return trials.get(0)
                .with(new TrialSetup(
                        without(first.settings(), varied()),
                        first.courseSha256(),
                        0,
                        common(TrialSetup::phases),
                        common(TrialSetup::sideTasks)));
    }

    /** Whether all of its trials are in one world. */
    public boolean hasOneWorld() {
        return trials.stream().map(Step.Trial::course).distinct().count() == 1;
    }

    /** Such as "12" or "up to 60". */
    public String count() {
        return (staircases.isEmpty() ? "" : "up to ") + trials.size();
    }

    /**
     * What varied, and in which order. It begins with a comma, and is empty for a list of like trials.
     *
     * @param nameOf what to call a setting, or a field of a phase's list, by its key
     */
    public String design(UnaryOperator<String> nameOf) {
        List<String> parts = new ArrayList<>();
        Listed.Order order = listed(trials.get(0)).order();
        if (!staircases.isEmpty()) {
            parts.add((staircases.size() == 1
                            ? "following the staircase "
                            : "following " + Prose.spelled(staircases.size(), "staircase") + " that took turns in a "
                                    + (order == Listed.Order.FIXED ? "fixed" : "random") + " order, ")
                    + Prose.list(staircases.stream()
                            .map(rule -> inWords(rule, nameOf))
                            .toList()));
        }
        Map<String, List<String>> values = new LinkedHashMap<>();
        trials.forEach(trial -> trial.variables()
                .forEach((name, value) -> values.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(value)));
        if (!values.isEmpty()) {
            parts.add("varying "
                    + Prose.list(values.entrySet().stream()
                            .map(variable -> variable.getKey() + " (" + inWords(variable.getValue()) + ")")
                            .toList())
                    + (staircases.isEmpty() ? settings(nameOf) + repeats() : "") + ", " + inWords(order));
        }
        return parts.stream().map(part -> ", " + part).collect(Collectors.joining());
    }

    /** As {@link #varied}, with those of their phases and side tasks. */
    Set<String> variedAnywhere() {
        Set<String> keys = varied();
        for (Function<TrialSetup, List<Phase>> phases :
                List.<Function<TrialSetup, List<Phase>>>of(TrialSetup::phases, TrialSetup::sideTasks)) {
            IntStream.range(0, phases.apply(trials.get(0).setup()).size())
                    .forEach(at -> keys.addAll(
                            variedAmong(setup -> phases.apply(setup).get(at).settings())));
        }
        return keys;
    }

    private String settings(UnaryOperator<String> nameOf) {
        List<String> names = variedAnywhere().stream().map(nameOf).distinct().toList();
        return names.isEmpty() ? "" : " and thereby " + Prose.list(names);
    }

    private String repeats() {
        int rows = listed(trials.get(trials.size() - 1)).row();
        int times = trials.size() / rows;
        return ", with each of the " + Prose.spelled(rows, "different trial") + " presented "
                + (times == 1 ? "once" : times == 2 ? "twice" : Prose.spelled(times, "time"));
    }

    private String inWords(Listed.Order order) {
        if (order == Listed.Order.FIXED) {
            return "in a fixed order";
        }
        return "in an order shuffled for each participant"
                + (order == Listed.Order.SHUFFLED && staircases.isEmpty() ? "" : " within each repeat");
    }

    private static String inWords(List<String> values) {
        List<String> distinct = values.stream().distinct().toList();
        return distinct.size() > MAX_VALUES_NAMED
                ? distinct.size() + " values, the first " + distinct.get(0) + " and the last "
                        + distinct.get(distinct.size() - 1)
                : String.join(distinct.stream().anyMatch(value -> value.contains(",")) ? "; " : ", ", distinct);
    }

    private String inWords(Staircase rule, UnaryOperator<String> nameOf) {
        List<String> steps = rule.steps().stream().map(Decimals::format).toList();
        return Prose.quoted(rule.name()) + " (" + (rule.inverted() ? rule.down() : rule.up()) + "-up/"
                + (rule.inverted() ? rule.up() : rule.down()) + "-down on "
                + Prose.list(Stream.concat(
                                Stream.of(rule.setting()), rule.slots().stream().map(Slot::key))
                        .map(nameOf)
                        .distinct()
                        .toList())
                + ", "
                + (rule.inverted() ? "raised" : "lowered") + " by "
                + (rule.value().equals("correct") ? "correct answers" : "choosing the second answer") + inPhase(rule)
                + "; from "
                + Decimals.format(rule.start()) + ", between " + Decimals.format(rule.min()) + " and "
                + Decimals.format(rule.max()) + ", in steps of " + String.join(", then ", steps)
                + (steps.size() > 1 ? " at successive reversals" : "") + "; ending after "
                + Prose.count(rule.reversals(), "reversal") + " with the mean of the last " + rule.averaged()
                + " as the threshold, or after " + rule.maxTrials() + " trials without one)";
    }

    /** Where other phases ask too. */
    private String inPhase(Staircase rule) {
        List<String> tasks =
                trials.get(0).setup().phases().stream().map(Phase::task).toList();
        return rule.phase() > 0 && Collections.frequency(tasks, tasks.get(rule.phase() - 1)) > 1
                ? " in phase " + rule.phase()
                : "";
    }

    private List<Phase> common(Function<TrialSetup, List<Phase>> phases) {
        List<Phase> first = phases.apply(trials.get(0).setup());
        return IntStream.range(0, first.size())
                .mapToObj(at -> new Phase(
                        first.get(at).task(),
                        first.get(at).text(),
                        without(
                                first.get(at).settings(),
                                variedAmong(setup -> phases.apply(setup).get(at).settings())),
                        first.get(at).lists()))
                .toList();
    }

    private Set<String> variedAmong(Function<TrialSetup, Settings> settings) {
        Map<String, Object> first = settings.apply(trials.get(0).setup()).values();
        Set<String> keys = new TreeSet<>();
        // The plan has every trial of a staircase at its first level.
        staircases.forEach(staircase -> staircase.slots().forEach(slot -> keys.add(slot.key())));
        trials.stream()
                .map(trial -> settings.apply(trial.setup()).values())
                .forEach(own -> own.forEach((key, value) -> {
                    if (!value.equals(first.get(key))) {
                        keys.add(key);
                    }
                }));
        return keys;
    }

    private static Settings without(Settings settings, Set<String> keys) {
        Map<String, Object> kept = new TreeMap<>(settings.values());
        kept.keySet().removeAll(keys);
        return new Settings(kept);
    }

    private static Listed listed(Step.Trial trial) {
        return Objects.requireNonNull(trial.listed());
    }
}
