package org.stridelab.protocols.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** Makes factors of what a study file states, and checks that they can be crossed. */
final class FactorReader {
    private static final int MAX_WITHIN_CONDITIONS = 64;
    private static final int MAX_CONDITIONS = 1024;

    private final Catalogue catalogue;
    private final Map<String, Values> factorThatSets = new HashMap<>();
    private boolean understood;
    private boolean hasSessionFactor;

    FactorReader(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    /** The factors, as far as they could be made out. */
    List<Factor> read(Values study) {
        understood = study.isSound(StudyFormat.FACTORS);
        List<Factor> factors =
                study.get(StudyFormat.FACTORS).stream().map(this::factor).toList();
        JsonField list = study.at(StudyFormat.FACTORS);
        requireAtMost(
                list, factors.stream().filter(Factor::within), MAX_WITHIN_CONDITIONS, "within-subject conditions");
        requireAtMost(list, factors.stream(), MAX_CONDITIONS, "conditions");
        return factors;
    }

    /** Whether the conditions are clear enough for the order table to be checked against them. */
    boolean understood() {
        return understood;
    }

    private Factor factor(Values entry) {
        String name = entry.name();
        if (ReservedColumns.contains(name)) {
            entry.atName().reject(Wording.quote(name) + " is the name of an export column; try \"" + name + "_level\"");
        }
        String assignment = entry.get(StudyFormat.ASSIGNMENT);
        boolean bySession = assignment.equals("session");
        boolean within = bySession || assignment.equals("within");
        if (bySession && hasSessionFactor) {
            entry.at(StudyFormat.ASSIGNMENT).reject("another factor's levels are the sessions already");
            understood = false;
        }
        hasSessionFactor |= bySession;
        boolean blocked = entry.get(StudyFormat.BLOCKED);
        if (blocked && (bySession || assignment.equals("between"))) {
            entry.at(StudyFormat.BLOCKED).reject("only a within-subject factor can be blocked");
        }
        return new Factor(
                name,
                within,
                blocked && within && !bySession,
                bySession,
                entry.get(StudyFormat.LEVELS).stream()
                        .map(level -> level(level, entry))
                        .toList());
    }

    private Factor.Level level(Values entry, Values factor) {
        JsonField given = entry.get(StudyFormat.LEVEL_SETTINGS);
        Settings settings = catalogue.read(given);
        for (String key : settings.values().keySet()) {
            Values setter = factorThatSets.computeIfAbsent(key, unused -> factor);
            if (!setter.equals(factor)) {
                given.get(key)
                        .reject("is also set by the factor " + Wording.quote(setter.name())
                                + "; two factors cannot vary the same setting");
            }
        }
        return new Factor.Level(entry.name(), settings);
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
