package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The tests of several factors by rank. All participants' cell means are ranked together, and each rank is replaced by its
 * quantile of the normal distribution (Bliss's rankit).
 *
 * @param effects the type III ANOVA of the scores
 * @param factors t tests of the scores, so that a follow-up compares what the ANOVA compared
 * @param cells summaries of the scores
 */
public record NormalScores(List<Effect> effects, List<FactorTests> factors, List<Analysis.Cell> cells) {
    static List<Observation> scored(List<Observation> values) {
        Ranks ranks = new Ranks(
                Ranks.rounded(values.stream().mapToDouble(Observation::value).toArray()));
        NormalDistribution normal = NormalDistribution.of(0, 1);
        List<Observation> scored = new ArrayList<>();
        for (int at = 0; at < values.size(); at++) {
            double score = normal.inverseCumulativeProbability((ranks.get(at) - 0.5) / values.size());
            scored.add(
                    new Observation(values.get(at).participant(), values.get(at).levels(), score));
        }
        return scored;
    }

    static NormalScores of(Layout layout, CompleteCases cases, Collection<String> notes) {
        CompleteCases scores = new CompleteCases(layout, scored(cases.observations()));
        return new NormalScores(
                new Anova(scores, scores.values()).table("The ANOVA of normal scores", notes),
                OneFactor.each(scores).stream()
                        .map(factor -> factor.tTests(notes))
                        .toList(),
                scores.cells());
    }
}
