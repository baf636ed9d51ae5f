package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.session.Slot;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Measure;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;

/**
 * Reads a step's staircases, and checks that its trials can take their levels and give their answers.
 *
 * @param settings reads the settings of a step
 * @param requireUnvaried rejects a place that sets a key, if a factor varies that key
 */
record StaircaseReader(
        Catalogue catalogue, Function<JsonField, Settings> settings, BiConsumer<String, JsonField> requireUnvaried) {

    /** A phase or a side task that gives answers, by its place among both from 0. */
    private record Asker(int place, Descriptor task, Measure.Reduction how) {}

    private static final int MAX_STEP_SIZES = 20;

    /** The tables have six decimal places. */
    private static final double LEAST_STEP = 1e-6;

    /**
     * Without those that have problems.
     *
     * @param atLevel reads the step with a number in place of {@code {level}}
     */
    List<TrialList.Stairs> read(
            Values step, List<Procedure.Trials> rows, Function<JsonField, Procedure.Trials> atLevel) {
        List<Values> entries = step.get(ListFormat.STAIRCASES);
        if (!entries.isEmpty() && step.get(StepFormat.REPEAT) > 1) {
            step.at(StepFormat.REPEAT).reject("cannot go with a staircase, which runs until it has its reversals");
        }
        List<TrialList.Stairs> all = new ArrayList<>();
        for (Values entry : entries) {
            Settings own = settings.apply(entry.get(ListFormat.SETTINGS));
            rule(entry, rows, own, slots(entry, atLevel)).ifPresent(rule -> all.add(new TrialList.Stairs(rule, own)));
        }
        return List.copyOf(all);
    }

    private Optional<Staircase> rule(Values entry, List<Procedure.Trials> rows, Settings own, List<Slot> slots) {
        Procedure.Trials trials = rows.get(0);
        int before = entry.at().problems().count();
        List<Double> steps = entry.get(ListFormat.STEPS).items(1, MAX_STEP_SIZES).stream()
                .map(size -> size.number(LEAST_STEP, 1e6))
                .toList();
        stimulus(entry, trials, slots).ifPresent(setting -> checkLevels(entry, setting));
        if (Stream.concat(Stream.of(Slot.ofTrial(entry.get(ListFormat.SETTING))), slots.stream())
                .flatMap(slot -> declared(slot, trials))
                .anyMatch(setting -> setting.type() == Setting.Type.INTEGER)) {
            entry.get(ListFormat.STEPS).items(1, MAX_STEP_SIZES).forEach(size -> size.integer(1, 1_000_000));
        }
        long reversals = entry.get(ListFormat.REVERSALS);
        long averaged = entry.at(ListFormat.AVERAGED).isPresent()
                ? entry.get(ListFormat.AVERAGED)
                : Math.min(reversals, entry.get(ListFormat.AVERAGED));
        if (averaged > reversals) {
            entry.at(ListFormat.AVERAGED)
                    .reject("cannot be more than the " + reversals + " reversals at which it ends");
        }
        if (entry.get(ListFormat.MAX_TRIALS) <= reversals) {
            entry.at(ListFormat.MAX_TRIALS).reject("is too few for " + reversals + " reversals");
        }
        return asker(entry, rows, own, slots)
                .filter(unused -> entry.at().problems().count() == before)
                .map(answer -> new Staircase(
                        entry.name(),
                        entry.get(ListFormat.SETTING),
                        slots,
                        entry.get(ListFormat.START),
                        steps,
                        entry.get(ListFormat.MIN),
                        entry.get(ListFormat.MAX),
                        entry.get(ListFormat.UP).intValue(),
                        entry.get(ListFormat.DOWN).intValue(),
                        entry.get(ListFormat.INVERTED),
                        (int) reversals,
                        (int) averaged,
                        entry.get(ListFormat.MAX_TRIALS).intValue(),
                        answer.place() < trials.phases().size() ? answer.place() + 1 : 0,
                        answer.how().event(),
                        answer.how().value()));
    }

    /** Where {@code {level}} stands is where the trials at the lowest and the highest level differ. */
    private static List<Slot> slots(Values entry, Function<JsonField, Procedure.Trials> atLevel) {
        Procedure.Trials low = atLevel.apply(entry.at(ListFormat.MIN));
        Procedure.Trials high = atLevel.apply(entry.at(ListFormat.MAX));
        if (entry.at().problems().count() > 0) {
            return List.of();
        }
        TrialSetup lowest = low.setup(low.settings(), 0);
        TrialSetup highest = high.setup(high.settings(), 0);
        List<Slot> slots = Slot.differing(lowest, highest);
        for (Slot slot : slots) {
            lowest = slot.fill(lowest, entry.get(ListFormat.MAX));
        }
        if (!lowest.equals(highest)) {
            entry.at()
                    .reject(
                            "{level} can stand only for a number in the settings or in a phase's list, and not in a text or a world");
        }
        return slots;
    }

    private Stream<Setting> declared(Slot slot, Procedure.Trials trials) {
        return slot.list().isEmpty()
                ? catalogue.find(slot.key()).stream()
                : catalogue.descriptor(trials.tasks(catalogue).get(slot.phase())).stream()
                        .flatMap(task -> task.lists().stream())
                        .filter(list -> list.name().equals(slot.list()))
                        .flatMap(list -> list.fields().stream())
                        .filter(field -> field.key().equals(slot.key()));
    }

    private Optional<Setting> stimulus(Values entry, Procedure.Trials trials, List<Slot> slots) {
        JsonField given = entry.at(ListFormat.SETTING);
        List<String> numbers = catalogue.settings().stream()
                .filter(Setting::isNumeric)
                .map(Setting::key)
                .toList();
        String key = given.known(numbers, "a setting that is a number", 100);
        if (!numbers.contains(key)) {
            return Optional.empty();
        }
        requireUnvaried.accept(key, given);
        if (!catalogue
                .withoutOtherTasks(catalogue.allDefaults(), trials.tasks(catalogue))
                .has(key)) {
            given.reject(Wording.quote(key) + " belongs to a task that these trials do not have");
        } else if (entry.at().problems().count() == 0
                && slots.stream().noneMatch(slot -> slot.key().equals(key))
                && Stream.concat(trials.phases().stream(), trials.sideTasks().stream())
                        .anyMatch(phase -> phase.settings().has(key))) {
            given.reject("a phase has its own value of " + key + ", which would undo the staircase");
        }
        return catalogue.find(key);
    }

    private static void checkLevels(Values entry, Setting setting) {
        double min = entry.get(ListFormat.MIN);
        double max = entry.get(ListFormat.MAX);
        double start = entry.get(ListFormat.START);
        for (Field<Double> level : List.of(ListFormat.START, ListFormat.MIN, ListFormat.MAX)) {
            if (!setting.allows(entry.get(level))) {
                entry.at(level).rejectKind(setting.allowed() + ", as " + setting.key() + " is");
            }
        }
        if (max <= min) {
            entry.at(ListFormat.MAX).reject("must be above the lowest level, " + Decimals.format(min));
        } else if (start < min || start > max) {
            entry.at(ListFormat.START).number(min, max);
        }
    }

    /** Of several that ask, it is the one that is about the staircase's level in every row. */
    private Optional<Asker> asker(Values entry, List<Procedure.Trials> rows, Settings own, List<Slot> slots) {
        String wanted = entry.get(ListFormat.FOLLOWS);
        String setting = entry.get(ListFormat.SETTING);
        List<String> tasks = rows.get(0).tasks(catalogue);
        List<Asker> all = IntStream.range(0, tasks.size())
                .boxed()
                .flatMap(place ->
                        catalogue.descriptor(tasks.get(place)).flatMap(task -> asker(place, task, wanted)).stream())
                .toList();
        if (all.isEmpty()) {
            entry.at()
                    .reject("needs a phase that asks a question"
                            + catalogue.tasks().stream()
                                    .filter(task -> asker(0, task, wanted).isPresent())
                                    .findFirst()
                                    .map(task -> ", such as " + task.name())
                                    .orElse(""));
        }
        if (all.size() < 2 || entry.at().problems().count() > 0) {
            return all.stream().findFirst();
        }
        List<Asker> about = all.stream()
                .filter(one -> rows.stream()
                        .allMatch(row -> isAbout(one, row.setup(row.settings().with(own), 0), setting, slots)))
                .toList();
        if (about.size() != 1) {
            entry.at()
                    .reject("cannot tell which of the trial's " + all.size() + " questions to follow, since "
                            + (about.isEmpty() ? "none is" : about.size() + " are") + " about " + setting
                            + all.stream()
                                    .map(one -> one.task().about())
                                    .filter(key -> !key.isEmpty())
                                    .findFirst()
                                    .map(key -> "; set " + key + " to it in exactly one phase")
                                    .orElse("; keep only one of them"));
        }
        return about.stream().findFirst();
    }

    /** Any task can ask: it needs only a measure of the name that the staircase follows. */
    private static Optional<Asker> asker(int place, Descriptor task, String measured) {
        return task.measurements().measures().stream()
                .filter(measure -> measure.name().equals(measured)
                        && !measure.reduction().value().isEmpty())
                .findFirst()
                .map(measure -> new Asker(place, task, measure.reduction()));
    }

    private boolean isAbout(Asker asker, TrialSetup trial, String setting, List<Slot> slots) {
        Settings own = trial.allPhases(catalogue).toList().get(asker.place()).settings();
        String key = asker.task().stimulusAmong(trial.settings().with(own));
        return slots.contains(new Slot(asker.place(), "", 0, key))
                || (!own.has(key) && (key.equals(setting) || slots.contains(Slot.ofTrial(key))));
    }
}
