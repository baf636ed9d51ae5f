package org.stridelab.analysis.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;

/** Writes the cells with which every row of trial data starts. */
record AttemptColumns(CohortData data, RowWriter out, Optional<Map<String, List<String>>> orders) {
    /** The orders are there only where the tables number the blocks. */
    AttemptColumns(CohortData data, RowWriter out) {
        this(data, out, data.hasBlocks() ? Optional.of(data.orders()) : Optional.empty());
    }

    static Occasion occasionOf(Step.Trial trial) {
        return new Occasion(trial.position(), trial.condition(), trial.levels());
    }

    /** As far as the factors. */
    RowWriter beginRow(CohortData.Session session, Occasion occasion) {
        out.text(data.study()).place(session.protocolVersion());
        out.text(data.cohort().label()).text(session.participant()).place(session.number());
        out.place(occasion.position());
        orders.ifPresent(all -> out.place((int) all.getOrDefault(session.participant(), List.of()).stream()
                .limit(occasion.position())
                .filter(occasion.condition()::equals)
                .count()));
        out.text(occasion.condition());
        data.factors().forEach(factor -> out.text(occasion.levels().getOrDefault(factor, "")));
        return out;
    }

    /** For what belongs to no one trial. */
    RowWriter beginRow(
            CohortData.Session session, Occasion occasion, String status, boolean counted, String inputSource) {
        return beginRow(session, occasion).missing(3).text(status).flag(counted).text(inputSource);
    }

    RowWriter beginRow(Asked asked) {
        beginRow(asked.session(), asked.occasion(), asked.status(), asked.counted(), asked.inputSource());
        return out.text(asked.timing()).place(asked.step()).text(asked.instrument());
    }

    RowWriter beginRow(CohortData.Attempt attempt) {
        return beginRow(attempt, attempt.counted());
    }

    RowWriter beginRow(CohortData.Attempt attempt, boolean counted) {
        Step.Trial trial = attempt.trial();
        return beginRow(attempt.session(), occasionOf(trial))
                .integer(trial.number())
                .integer(attempt.number())
                .flag(trial.practice())
                .text(attempt.status())
                .flag(counted)
                .text(attempt.opening().inputSource());
    }
}
