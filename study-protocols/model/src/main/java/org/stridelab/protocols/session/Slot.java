package org.stridelab.protocols.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Settings;

/**
 * A place in a trial that holds one value.
 *
 * @param phase among the phases and then the side tasks, from 0; -1 for the trial's own settings
 * @param list with {@code entry}, where in the phase's lists it is; empty for a setting
 */
public record Slot(int phase, String list, int entry, String key) {

    public static Slot ofTrial(String key) {
        return new Slot(-1, "", 0, key);
    }

    /** Those in which two trials of the same shape differ. */
    public static List<Slot> differing(TrialSetup one, TrialSetup other) {
        List<Slot> slots = new ArrayList<>();
        BiConsumer<Slot, Settings> compare = (place, own) -> own.values().forEach((key, value) -> {
            if (!value.equals(place.holderIn(other).values().get(key))) {
                slots.add(new Slot(place.phase, place.list, place.entry, key));
            }
        });
        compare.accept(ofTrial(""), one.settings());
        List<Phase> phases = all(one);
        for (int phase = 0; phase < phases.size(); phase++) {
            compare.accept(new Slot(phase, "", 0, ""), phases.get(phase).settings());
            for (Map.Entry<String, List<Settings>> list :
                    phases.get(phase).lists().entrySet()) {
                for (int entry = 0; entry < list.getValue().size(); entry++) {
                    compare.accept(
                            new Slot(phase, list.getKey(), entry, ""),
                            list.getValue().get(entry));
                }
            }
        }
        return List.copyOf(slots);
    }

    /** A copy of a trial with this value here. */
    public TrialSetup fill(TrialSetup trial, double value) {
        Settings filled = holderIn(trial).with(new Settings(Map.of(key, value)));
        if (phase < 0) {
            return trial.with(filled);
        }
        List<Phase> phases = new ArrayList<>(all(trial));
        Phase old = phases.get(phase);
        Map<String, List<Settings>> lists = new TreeMap<>(old.lists());
        if (!list.isEmpty()) {
            List<Settings> entries = new ArrayList<>(old.list(list));
            entries.set(entry, filled);
            lists.put(list, entries);
        }
        phases.set(phase, new Phase(old.task(), old.text(), list.isEmpty() ? filled : old.settings(), lists));
        int count = trial.phases().size();
        return new TrialSetup(
                trial.settings(),
                trial.courseSha256(),
                trial.seed(),
                List.copyOf(phases.subList(0, count)),
                List.copyOf(phases.subList(count, phases.size())));
    }

    private Settings holderIn(TrialSetup trial) {
        if (phase < 0) {
            return trial.settings();
        }
        Phase own = all(trial).get(phase);
        return list.isEmpty() ? own.settings() : own.list(list).get(entry);
    }

    private static List<Phase> all(TrialSetup trial) {
        return Stream.concat(trial.phases().stream(), trial.sideTasks().stream())
                .toList();
    }
}
