package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;

/** The columns with which every row of trial data starts. */
final class AttemptColumns {
    private final CohortData data;
    private final List<String> factors;
    private final CsvRows csv;

    AttemptColumns(CohortData data, CsvRows csv) {
        this.data = data;
        this.csv = csv;
        factors = data.factors();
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

    /** The same for columns whose names stored studies may have given to factors, which keep them. */
    static List<String> beforeFree(CohortData data, String prefix, String... ownColumns) {
        List<String> factors = data.factors();
        return before(
                data,
                Stream.of(ownColumns)
                        .map(name -> freeName(name, prefix, factors::contains))
                        .toList());
    }

    static Occasion occasionOf(Step.Trial trial) {
        return new Occasion(trial.position(), trial.condition(), trial.levels());
    }

    /** As far as the factors. */
    CsvRows beginRow(CohortData.Session session, Occasion occasion) {
        csv.text(data.study());
        place(session.protocolVersion()).text(data.cohort().label()).text(session.participant());
        place(session.number());
        place(occasion.position()).text(occasion.condition());
        factors.forEach(factor -> csv.text(occasion.levels().getOrDefault(factor, "")));
        return csv;
    }

    /** Places count from 1, and 0 stands for none. */
    private CsvRows place(int number) {
        return number == 0 ? csv.missing() : csv.integer(number);
    }

    /** For what belongs to no one trial. */
    CsvRows beginRow(
            CohortData.Session session, Occasion occasion, String status, boolean counted, String inputSource) {
        return beginRow(session, occasion)
                .missing()
                .missing()
                .missing()
                .text(status)
                .flag(counted)
                .text(inputSource);
    }

    CsvRows beginRow(CohortData.Attempt attempt) {
        return beginRow(attempt, attempt.counted());
    }

    CsvRows beginRow(CohortData.Attempt attempt, boolean counted) {
        Step.Trial trial = attempt.trial();
        return beginRow(attempt.session(), occasionOf(trial))
                .integer(trial.number())
                .integer(attempt.number())
                .flag(trial.practice())
                .text(attempt.status())
                .flag(counted)
                .text(attempt.opening().inputSource());
    }

    /** A name for a column that people or plug-ins named, with a prefix where theirs is taken. */
    static String freeName(String wanted, String prefix, Predicate<String> taken) {
        return taken.test(wanted) ? freeName(prefix + wanted, prefix, taken) : wanted;
    }
}
