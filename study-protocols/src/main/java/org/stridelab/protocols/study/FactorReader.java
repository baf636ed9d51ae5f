package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** Reads the "factors" of a study file. */
final class FactorReader {
    private static final int MOST_FACTORS = 8;
    private static final int MOST_LEVELS = 64;
    private static final int MOST_WITHIN_CONDITIONS = 64;
    private static final int MOST_CONDITIONS = 1024;

    private final Catalogue catalogue;
    private final Set<String> names = new HashSet<>();
    private final Map<String, JsonField> factorThatSets = new HashMap<>();
    private boolean understood = true;

    FactorReader(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    /** The factors, as far as they could be made out. */
    List<Factor> read(JsonField list) {
        int before = list.problems().count();
        List<JsonField> entries = list.items(0, MOST_FACTORS);
        understood = list.problems().count() == before;
        List<Factor> factors = new ArrayList<>();
        for (JsonField entry : entries) {
            if (entry.expectObject("name", "assignment", "blocked", "levels")) {
                factors.add(factor(entry));
            } else {
                understood = false;
            }
        }
        requireAtMost(
                list, factors.stream().filter(Factor::within), MOST_WITHIN_CONDITIONS, "within-subject conditions");
        requireAtMost(list, factors.stream(), MOST_CONDITIONS, "conditions");
        return factors;
    }

    /** Whether the conditions are clear enough for the order table to be checked against them. */
    boolean understood() {
        return understood;
    }

    private Factor factor(JsonField entry) {
        JsonField nameField = entry.get("name");
        String name = nameField.text(40);
        if (!name.isEmpty() && !name.matches("[a-z0-9_]+")) {
            nameField.reject("may hold only lower-case letters, digits and _, because it becomes a column name");
        } else if (ReservedColumns.contains(name)) {
            nameField.reject(Wording.quote(name) + " is the name of an export column; try \"" + name + "_level\"");
        }
        boolean distinct = name.isEmpty() || names.add(name);
        if (!distinct) {
            nameField.reject("another factor is already named " + Wording.quote(name));
        }
        String assignment = entry.get("assignment").choice(List.of("within", "between"));
        boolean within = assignment.equals("within");
        boolean blocked = entry.get("blocked").flagOr(false);
        if (blocked && assignment.equals("between")) {
            entry.get("blocked").reject("only a within-subject factor can be blocked");
        }
        List<Factor.Level> levels = levels(entry);
        understood &= distinct && !name.isEmpty() && !assignment.isEmpty() && levels.size() > 1;
        return new Factor(name, within, blocked && within, levels);
    }

    private List<Factor.Level> levels(JsonField factor) {
        List<Factor.Level> levels = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (JsonField entry : factor.get("levels").items(2, MOST_LEVELS)) {
            if (!entry.expectObject("name", "settings")) {
                understood = false;
                continue;
            }
            String name = entry.get("name").text(60);
            if (name.isEmpty()) {
                understood = false;
            } else if (!taken.add(name.toLowerCase(Locale.ROOT))) {
                entry.get("name").reject("another level of this factor is already named " + Wording.quote(name));
                understood = false;
            }
            Settings settings = catalogue.read(entry.get("settings"));
            for (String key : settings.values().keySet()) {
                JsonField setter = factorThatSets.computeIfAbsent(key, unused -> factor);
                if (!setter.path().equals(factor.path())) {
                    entry.get("settings")
                            .get(key)
                            .reject("is also set by " + setter.path() + "; crossed factors cannot set the same key");
                }
            }
            levels.add(new Factor.Level(name, settings));
        }
        return levels;
    }

    private void requireAtMost(JsonField list, Stream<Factor> factors, int most, String what) {
        long count =
                factors.mapToLong(factor -> Math.max(1, factor.levels().size())).reduce(1, Math::multiplyExact);
        if (count > most) {
            list.reject("cross into " + count + " " + what + "; the limit is " + most);
            understood = false;
        }
    }
}
