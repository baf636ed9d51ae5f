package org.stridelab.analysis.export;

import java.util.List;

/** The table of scores, one to a row. */
final class ScoreTable {
    private ScoreTable() {}

    static List<String> columns(CohortData data) {
        return AttemptColumns.beforeFree(
                data,
                "score_",
                "timing",
                "step",
                "instrument",
                "score",
                "value",
                "baseline",
                "change",
                "key_version",
                "original_value",
                "part");
    }

    static void write(CohortData data, CsvRows csv) {
        AttemptColumns prefix = new AttemptColumns(data, csv);
        for (ScoreRow row : ScoreRow.of(data, new AnswerSetUps(data, new LapSetUps(data)))) {
            prefix.beginRow(row.session(), row.occasion(), row.status(), row.counted(), row.inputSource())
                    .text(row.timing());
            (row.step() == 0 ? csv.missing() : csv.integer(row.step()))
                    .text(row.instrument())
                    .text(row.score())
                    .fraction(row.value().orElse(Double.NaN))
                    .fraction(row.baseline().orElse(Double.NaN))
                    .fraction(row.change().orElse(Double.NaN))
                    .integer(row.keyed().version())
                    .fraction(row.keyed().original().orElse(Double.NaN))
                    .text(row.part().label())
                    .endRow();
        }
    }
}
