package org.stridelab.analysis.cohort;

import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.measures.TrialMeasures;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Step;

/** An attempt with all that the results need of its events. */
public record Lap(
        CohortData.Attempt attempt, TrialMeasures measures, boolean sicknessStop, TrialSummary.Respawns respawns) {
    static Lap of(CohortData data, CohortData.Attempt attempt) {
        TrialSummary summary = attempt.needsSummary() ? data.summary(attempt) : TrialSummary.NONE;
        return new Lap(attempt, summary.measures(), summary.sicknessStop(), summary.respawns());
    }

    public String participant() {
        return attempt.session().participant();
    }

    public Step.Trial trial() {
        return attempt.trial();
    }

    public boolean isMeasured() {
        return !trial().practice();
    }

    public boolean endedAs(Outcome outcome) {
        return attempt.status().equals(outcome.label());
    }

    /** Such as "timed out". */
    public String ending() {
        return sicknessStop
                ? "stopped for sickness"
                : switch (attempt.status()) {
                    case "timed-out" -> "timed out";
                    case "waiting" -> "not fully uploaded";
                    case "mismatch" -> "damaged in upload";
                    default -> attempt.status();
                };
    }
}
