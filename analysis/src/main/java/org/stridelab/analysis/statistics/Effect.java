package org.stridelab.analysis.statistics;

import java.util.List;
import java.util.Optional;

/**
 * A row of an ANOVA table.
 *
 * @param name the factors joined by colons
 * @param p not corrected for sphericity; {@link Apa#reportedP} gives the one to report
 * @param sphericity present where the effect's within part has more than one degree of freedom
 */
public record Effect(
        String name,
        List<String> factors,
        double ss,
        double ssError,
        int df1,
        int df2,
        double f,
        double p,
        double etaSqPartial,
        double etaSqGeneralized,
        Optional<Sphericity> sphericity) {}
