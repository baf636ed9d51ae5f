package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A button that changes the draft's shape. It runs after the form's fields were stored.
 *
 * @param id what the button sends; the list beside it sends its choice under this name
 * @param spoken the button's whole name, for those who cannot see what it stands beside
 * @param options the list beside it, if it needs a choice
 * @param run takes that choice, and returns the place where the researcher goes on
 */
record Action(String id, String label, String spoken, List<Option> options, Function<String, Place> run) {
    static Action of(String verb, Place place, String label, String spoken, Supplier<Place> run) {
        return new Action(verb + ":" + place.path(), label, spoken, List.of(), unused -> run.get());
    }

    /** One whose label says all. */
    static Action of(String verb, Place place, String label, Supplier<Place> run) {
        return of(verb, place, label, label, run);
    }

    static Action pick(
            String verb, Place place, String label, String spoken, List<Option> options, Function<String, Place> run) {
        return new Action(verb + ":" + place.path(), label, spoken, options, run);
    }

    static Action remove(Place place, String name) {
        return of(
                "remove",
                place,
                "Remove",
                "Remove " + name,
                () -> place.remove().parent());
    }

    /** Moving an entry of a list as far as it can move, and removing it. */
    static List<Action> forEntry(Place entry, String name) {
        List<Action> actions = new ArrayList<>();
        if (entry.number() > 1) {
            actions.add(of("up", entry, "↑", "Move " + name + " up", () -> entry.move(-1)));
        }
        if (entry.number() < entry.parent().value().size()) {
            actions.add(of("down", entry, "↓", "Move " + name + " down", () -> entry.move(1)));
        }
        actions.add(remove(entry, name));
        return actions;
    }

    public Map<String, List<Option>> optionsByHeading() {
        return options.stream()
                .collect(Collectors.groupingBy(Option::heading, LinkedHashMap::new, Collectors.toList()));
    }

    boolean removes() {
        return id.startsWith("remove");
    }

    boolean isChosen(String choice) {
        return options.stream().anyMatch(option -> option.value().equals(choice));
    }
}
