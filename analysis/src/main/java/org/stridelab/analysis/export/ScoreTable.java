package org.stridelab.analysis.export;

/** The table of scores, one to a row. */
final class ScoreTable {
    private ScoreTable() {}

    static DataTable sheet(CohortData data) {
        return TableColumns.ofAttempts("scores", data)
                .own("score", "timing step instrument score value baseline change key_version original_value part")
                .sheet(out -> write(data, out));
    }

    private static void write(CohortData data, RowWriter out) {
        AttemptColumns prefix = new AttemptColumns(data, out);
        for (ScoreRow row : ScoreRow.of(data, new AnswerSetUps(data, new LapSetUps(data)))) {
            prefix.beginRow(row.session(), row.occasion(), row.status(), row.counted(), row.inputSource())
                    .text(row.timing())
                    .place(row.step())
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
