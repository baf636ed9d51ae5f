package org.stridelab.protocols.study;

import java.util.Comparator;
import java.util.List;

/**
 * What a study's factors give: between-subject groups, and the conditions that each participant runs.
 *
 * @param groups one with no levels where no factor is between subjects
 * @param withinConditions the crossed within-subject factors, numbered as in the order table
 */
public record Design(List<Factor> factors, List<Condition> groups, List<Condition> withinConditions, int blocks) {
    static Design of(List<Factor> factors) {
        List<Factor> between =
                factors.stream().filter(factor -> !factor.within()).toList();
        List<Factor> blocked = factors.stream().filter(Factor::blocked).toList();
        List<Factor> blockedFirst = factors.stream()
                .filter(Factor::within)
                .sorted(Comparator.comparing(factor -> !factor.blocked()))
                .toList();
        List<Condition> within = Condition.cross(blockedFirst).stream()
                .map(condition -> condition.inOrderOf(factors))
                .toList();
        return new Design(
                factors,
                Condition.cross(between),
                within,
                Condition.cross(blocked).size());
    }

    public List<String> factorNames() {
        return factors.stream().map(Factor::name).toList();
    }

    /** Every combination of all factors. */
    public List<Condition> conditions() {
        return Condition.cross(factors);
    }

    /** The kind of design in words. */
    public String kind() {
        if (factors.isEmpty()) {
            return "single-condition";
        }
        return groups.size() == 1 ? "within-subjects" : withinConditions.size() == 1 ? "between-subjects" : "mixed";
    }

    Condition condition(int group, int withinCondition) {
        return groups.get(group).and(withinConditions.get(withinCondition)).inOrderOf(factors);
    }
}
