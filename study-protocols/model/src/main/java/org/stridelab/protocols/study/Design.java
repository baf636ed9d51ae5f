package org.stridelab.protocols.study;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a study's factors give: between-subject groups, and the conditions that each participant runs.
 *
 * @param groups one with no levels where no factor is between subjects
 * @param withinConditions the crossed within-subject factors
 * @param orderedConditions the same without a factor whose levels are the sessions, numbered as in the order table
 */
public record Design(
        List<Factor> factors,
        List<Condition> groups,
        List<Condition> withinConditions,
        List<Condition> orderedConditions,
        int blocks) {
    static Design of(List<Factor> factors) {
        List<Factor> between =
                factors.stream().filter(factor -> !factor.within()).toList();
        List<Factor> blocked = factors.stream().filter(Factor::blocked).toList();
        List<Factor> slowestFirst = factors.stream()
                .filter(Factor::within)
                .sorted(Comparator.comparing(Factor::isOrdered).thenComparing(factor -> !factor.blocked()))
                .toList();
        return new Design(
                factors,
                Condition.cross(between),
                crossed(slowestFirst, factors),
                crossed(slowestFirst.stream().filter(Factor::isOrdered).toList(), factors),
                Condition.cross(blocked).size());
    }

    public List<String> factorNames() {
        return factors.stream().map(Factor::name).toList();
    }

    /** Every combination of all factors. */
    public List<Condition> conditions() {
        return Condition.cross(factors);
    }

    /** The one whose levels are the sessions. */
    public Optional<Factor> sessionFactor() {
        return factors.stream().filter(Factor::bySession).findFirst();
    }

    /** The kind of design in words. */
    public String kind() {
        if (factors.isEmpty()) {
            return "single-condition";
        }
        return groups.size() == 1 ? "within-subjects" : withinConditions.size() == 1 ? "between-subjects" : "mixed";
    }

    /** What can hold outside the conditions: a group's levels, and a session's. */
    List<Condition> surroundings() {
        return Condition.cross(
                factors.stream().filter(factor -> !factor.isOrdered()).toList());
    }

    Condition condition(int group, int orderedCondition) {
        return groups.get(group).and(orderedConditions.get(orderedCondition)).inOrderOf(factors);
    }

    /** With the level that a session, from 1, is. */
    Condition inSession(Condition condition, int session) {
        return sessionFactor()
                .map(factor -> condition
                        .and(Condition.cross(List.of(factor)).get(session - 1))
                        .inOrderOf(factors))
                .orElse(condition);
    }

    private static List<Condition> crossed(List<Factor> some, List<Factor> all) {
        return Condition.cross(some).stream()
                .map(condition -> condition.inOrderOf(all))
                .toList();
    }
}
