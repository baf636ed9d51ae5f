package org.stridelab.analysis.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.study.Study;

/**
 * A table that can be downloaded. Beside those named here, a study has the tables that its tasks declare.
 *
 * @param isOfMeasures whether it is the table of trials, that of phases, or a task's
 */
public record ExportTable(
        String label, String description, boolean isOfMeasures, Function<CohortData, DataTable> longForm) {
    public static final ExportTable PARTICIPANTS = of(
            "participants",
            "One row for each participant: status, group, order, roster columns and consent.",
            ParticipantTable::sheet);
    public static final ExportTable TRIALS =
            new ExportTable("trials", "One row for each attempt, with its measures.", true, MeasureTable::trials);
    public static final ExportTable EVENTS =
            of("events", "Everything that happened, with its time and place.", RecordingTables::events);
    public static final ExportTable FRAMES = of(
            "frames",
            "Head, hands, buttons and rig, 90 times a second. About 2 MB a minute.",
            data -> RecordingTables.frames(data, false));
    public static final ExportTable CODEBOOK = of(
            "codebook",
            "What each column, question and score means, and the techniques and settings of each condition.",
            Codebook::sheet);
    public static final ExportTable RESPONSES = of(
            "responses",
            "One row for each question that was reached, with its answer, and for each sickness rating.",
            ResponseTable::sheet);
    public static final ExportTable SCORES = of(
            "scores",
            "One row for each score of each questionnaire, with its change from the baseline.",
            ScoreRow::sheet);
    public static final ExportTable NOTES = of(
            "notes",
            "The experimenters' notes, interventions, withdrawals and exclusions, with their reasons.",
            NoteTable::sheet);
    public static final ExportTable EXCLUSIONS =
            of("exclusions", "The participants, trials and forms that do not count, and why.", ExclusionTable::sheet);

    /** All tables of a study with these versions. */
    public static List<ExportTable> of(List<Study> protocols) {
        List<ExportTable> tables = new ArrayList<>(List.of(PARTICIPANTS, TRIALS));
        StudyMeasures measures = new StudyMeasures(protocols);
        for (StudyMeasures.Table table : measures.tables()) {
            tables.add(new ExportTable(
                    table.rows().name(),
                    table.rows().description(),
                    true,
                    data -> MeasureTable.rows(table, measures.hasPhases(), data)));
        }
        tables.addAll(List.of(EVENTS, FRAMES, CODEBOOK, RESPONSES, SCORES, NOTES, EXCLUSIONS));
        return tables;
    }

    /** The long form. */
    public DataTable sheet(CohortData data) {
        return longForm.apply(data);
    }

    /** Whether it has a form with one row for each participant, or is the codebook of those. */
    public boolean hasWideForm() {
        return equals(PARTICIPANTS) || equals(CODEBOOK) || isSpread();
    }

    /** Only where it {@link #hasWideForm}. */
    public DataTable wideSheet(CohortData data) {
        if (equals(CODEBOOK)) {
            List<DataTable> all = wideSheets(data);
            return all.get(all.size() - 1);
        }
        return isSpread() ? WideTable.of(this, data.protocols(), table -> table.sheet(data)) : sheet(data);
    }

    /** The tables that are spread, and last their codebook. */
    public static List<DataTable> wideSheets(CohortData data) {
        return wideSheets(data.protocols(), table -> table.sheet(data));
    }

    /** The same, from long tables that may have fewer columns. */
    public static List<DataTable> wideSheets(List<Study> protocols, Function<ExportTable, DataTable> longForm) {
        List<DataTable> sheets = of(protocols).stream()
                .filter(ExportTable::isSpread)
                .map(table -> WideTable.of(table, protocols, longForm))
                .toList();
        return Stream.concat(sheets.stream(), Stream.of(Codebook.of("codebook_wide", sheets, List.of())))
                .toList();
    }

    /** One that describes just these tables. */
    public static DataTable codebookOf(List<DataTable> sheets, List<Study> protocols) {
        return Codebook.of(CODEBOOK.label(), sheets, protocols);
    }

    public void write(CohortData data, OutputStream out, boolean forSpreadsheet) throws IOException {
        sheet(data).write(out, forSpreadsheet);
    }

    /** The name that one of Stridelab's own columns has in this study, where a factor may have taken its usual one. */
    public String nameOf(String key, CohortData data) {
        return sheet(data).columns().stream()
                .filter(column ->
                        column.kind() == Column.Kind.OWN && column.key().equals(key))
                .findFirst()
                .orElseThrow()
                .name();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ExportTable table && table.label.equals(label);
    }

    @Override
    public int hashCode() {
        return label.hashCode();
    }

    /** The phases' measures are spread with their trials. */
    boolean isSpread() {
        return isOfMeasures ? !label.equals(TrialSummary.PHASES) : equals(RESPONSES) || equals(SCORES);
    }

    private static ExportTable of(String label, String description, Function<CohortData, DataTable> longForm) {
        return new ExportTable(label, description, false, longForm);
    }
}
