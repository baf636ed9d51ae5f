package org.stridelab.protocols.study;

import java.util.Comparator;
import java.util.List;

/** What a study's factors give: between-subject groups, and the conditions that each participant runs. */
public final class Design {
    private final List<Factor> factors;
    private final List<Condition> groups;
    private final List<Condition> withinConditions;
    private final int blocks;

    Design(List<Factor> factors) {
        this.factors = List.copyOf(factors);
        groups = Condition.cross(
                factors.stream().filter(factor -> !factor.within()).toList());
        blocks = Condition.cross(factors.stream().filter(Factor::blocked).toList())
                .size();
        List<Factor> blockedFirst = factors.stream()
                .filter(Factor::within)
                .sorted(Comparator.comparing(factor -> !factor.blocked()))
                .toList();
        withinConditions = Condition.cross(blockedFirst).stream()
                .map(condition -> condition.inOrderOf(factors))
                .toList();
    }

    public List<Factor> factors() {
        return factors;
    }

    public List<String> factorNames() {
        return factors.stream().map(Factor::name).toList();
    }

    /** One group with no levels where no factor is between subjects. */
    public List<Condition> groups() {
        return groups;
    }

    /** The crossed within-subject factors, numbered as in the order table. */
    public List<Condition> withinConditions() {
        return withinConditions;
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

    int blocks() {
        return blocks;
    }

    Condition condition(int group, int withinCondition) {
        return groups.get(group).and(withinConditions.get(withinCondition)).inOrderOf(factors);
    }
}
