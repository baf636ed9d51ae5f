package org.stridelab.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ExclusionTableTest {
    @Test
    void allThatDoesNotCountIsListedWithItsCauseAndReason() {
        MadeUpCohort data = new MadeUpCohort(MadeUpCohort.MIXED)
                .enrol("A", "finished", 0)
                .form(0, "complete", Map.of("rpe1", "7"))
                .lap(1, "stopped", false, 1)
                .selected(Selection.REPEATED)
                .lap(2, "complete", false, 1)
                .note(2, "repeat", "a cable caught")
                .note(2, "note", "no reason for anything")
                .lap(2, "complete", true, 1)
                .note(3, "skip", "out of time")
                .form(4, "skipped", Map.of())
                .note(4, "skip", "no tablet")
                .lap(6, "timed-out", false, 1)
                .selected(Selection.LATE)
                .lap(7, "complete", false, 1)
                .enrol("B", "withdrawn", 0)
                .lap(2, "complete", false, 1)
                .lap(3, "stopped", false, 1)
                .form(4, "incomplete", Map.of());
        assertThat(MadeUpCohort.columns(
                        MadeUpCohort.rows(ExportTable.EXCLUSIONS.sheet(data)),
                        "participant",
                        "scope",
                        "condition",
                        "trial",
                        "attempt",
                        "instrument",
                        "cause",
                        "reason"))
                .containsExactly(
                        "B|participant|||||withdrawn|sickness",
                        "A|trial|slow+NA|2|1||other-attempt|a cable caught",
                        "A|trial|Very FAST+NA|5|1||timed-out|",
                        "A|trial|Very FAST+NA|6|1||arrived-late|",
                        "B|trial|slow+NA|3|1||stopped|",
                        "A|trial|slow+NA|3|||skipped|out of time",
                        "A|form|slow+NA|||rpe|skipped|no tablet");
    }
}
