package org.stridelab.analysis.report;

import java.util.List;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Summary;

/**
 * One level of a factor, over the other factors.
 *
 * @param mean of its cells' means, unweighted, which is what a type III main effect compares
 * @param median of each participant's mean
 */
record MarginalMean(String level, int n, double mean, double median) {
    /** For each level that has values. */
    static List<MarginalMean> of(Analysis analysis, String factor) {
        return analysis.layout().levelsOf(factor).stream()
                .filter(level -> analysis.cells().stream()
                        .anyMatch(cell -> level.equals(cell.levels().get(factor))))
                .map(level -> of(analysis, factor, level))
                .toList();
    }

    private static MarginalMean of(Analysis analysis, String factor, String level) {
        Summary people = Summary.ofParticipants(analysis.values().stream()
                .filter(value -> level.equals(value.levels().get(factor)))
                .toList());
        return new MarginalMean(level, people.n(), meanOf(analysis.cells(), factor, level), people.median());
    }

    static double meanOf(List<Analysis.Cell> cells, String factor, String level) {
        return cells.stream()
                .filter(cell -> level.equals(cell.levels().get(factor)))
                .mapToDouble(cell -> cell.summary().mean())
                .average()
                .orElseThrow();
    }
}
