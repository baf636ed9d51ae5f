package org.stridelab.analysis.report;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.MeanAngle;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.files.Prose;

/** What must be said of signed angles, which the tests can take only as plain numbers. */
final class AngleWords {
    private AngleWords() {}

    /** If so, no plain mean, plot or test of them may be shown. */
    static boolean areTooSpread(Variable variable, Analysis analysis) {
        return variable.isAngle() && !MeanAngle.arePlainNumbers(analysis.values());
    }

    /** The end of each sentence with their plain means or tests, after a space. Empty for other variables. */
    static String caveat(Variable variable) {
        return variable.isAngle()
                ? " Each participant's angles were averaged on the circle; those means spanned less than 180°, and were then treated as plain numbers."
                : "";
    }

    /** What can be said in place of the tests. */
    static String onTheCircle(
            Variable variable, Analysis analysis, Function<Map<String, String>, String> conditionName) {
        List<String> means = analysis.cells().stream()
                .map(cell -> {
                    MeanAngle mean = MeanAngle.of(analysis.values().stream()
                            .filter(value -> value.levels()
                                    .entrySet()
                                    .containsAll(cell.levels().entrySet()))
                            .mapToDouble(Observation::value));
                    String condition = conditionName.apply(cell.levels());
                    return (Double.isNaN(mean.degrees()) ? "undefined" : Apa.number(mean.degrees()) + "°")
                            + " (R = " + Apa.proportion(mean.length()) + ", n = "
                            + cell.summary().n() + ")"
                            + (condition.isEmpty() ? "" : " for " + condition);
                })
                .toList();
        return "Averaged on the circle, first for each participant and then over them, "
                + variable.name().words() + " was " + Prose.list(means)
                + ". The participants' means spanned half the circle or more, or lay on both sides of ±180°, so no linear test was made.";
    }
}
