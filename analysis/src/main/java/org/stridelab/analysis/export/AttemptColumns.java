package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.stridelab.protocols.session.Step;

/** The columns with which every row of trial data starts. */
final class AttemptColumns {
    private final CohortData data;
    private final List<String> factors;
    private final CsvRows csv;

    /** Writes the header. */
    AttemptColumns(CohortData data, CsvRows csv, List<String> header) {
        this.data = data;
        this.csv = csv;
        factors = data.factors();
        csv.header(header);
    }

    /** These columns, then a table's own. */
    static List<String> before(CohortData data, List<String> ownColumns) {
        List<String> columns = new ArrayList<>(
                List.of("study", "protocol_version", "cohort", "participant", "session", "position", "condition"));
        columns.addAll(data.factors());
        columns.addAll(List.of("trial", "attempt", "practice", "status", "counted", "input_source"));
        columns.addAll(ownColumns);
        return columns;
    }

    CsvRows beginRow(CohortData.Attempt attempt) {
        Step.Trial trial = attempt.trial();
        csv.text(data.study())
                .integer(attempt.session().protocolVersion())
                .text(data.cohort().label())
                .text(attempt.session().participant())
                .integer(attempt.session().number());
        (trial.position() == 0 ? csv.missing() : csv.integer(trial.position())).text(trial.condition());
        factors.forEach(factor -> csv.text(trial.levels().getOrDefault(factor, "")));
        return csv.integer(trial.number())
                .integer(attempt.number())
                .flag(trial.practice())
                .text(attempt.status())
                .flag(attempt.counted())
                .text(attempt.opening().inputSource());
    }

    /** A name for a column that people or plug-ins named, with a prefix where theirs is taken. */
    static String freeName(String wanted, String prefix, Predicate<String> taken) {
        return taken.test(wanted) ? freeName(prefix + wanted, prefix, taken) : wanted;
    }
}
