package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;

/**
 * What a roster's row says of somebody's group, in its columns that have the names of between-subjects factors.
 *
 * @param levels by factor, without those whose cells are empty or wrong
 * @param problems one for each wrong cell
 */
public record GivenLevels(Map<String, String> levels, List<String> problems) {
    /** Headings and levels may be in any letter case. */
    public static GivenLevels of(Design design, Map<String, String> cells) {
        Map<String, String> levels = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        cells.forEach((heading, typed) -> {
            String cell = TypedText.trim(typed);
            factorNamed(design, heading)
                    .filter(unused -> !cell.isEmpty())
                    .ifPresent(factor -> factor.levelNames().stream()
                            .filter(cell::equalsIgnoreCase)
                            .findFirst()
                            .ifPresentOrElse(
                                    level -> levels.put(factor.name(), level),
                                    () -> problems.add(Wording.quote(cell) + " is not a level of the factor "
                                            + factor.name() + "; " + Wording.didYouMean(cell, factor.levelNames()))));
        });
        return new GivenLevels(Collections.unmodifiableMap(levels), List.copyOf(problems));
    }

    /** The between-subjects factor whose level a column with this heading gives. */
    public static Optional<Factor> factorNamed(Design design, String heading) {
        return design.factors().stream()
                .filter(factor -> !factor.within() && factor.name().equalsIgnoreCase(TypedText.trim(heading)))
                .findFirst();
    }

    /** Whether a group with these levels is open to them. */
    public boolean allow(Map<String, String> group) {
        return group.entrySet().containsAll(levels.entrySet());
    }
}
