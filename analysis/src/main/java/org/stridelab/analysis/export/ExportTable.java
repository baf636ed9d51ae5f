package org.stridelab.analysis.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stridelab.protocols.study.Study;

/** The tables that can be downloaded. */
public enum ExportTable {
    PARTICIPANTS(
            "One row for each participant: status, group, order, roster columns and consent.", ParticipantTable::write),
    TRIALS("One row for each attempt: times, coins, respawns, path and docking errors.", MeasureTables::trials),
    STAGES("The same measures for each stage.", MeasureTables::stages),
    DOCKINGS("One row for each docking: its time and its three errors.", MeasureTables::dockings),
    EVENTS("Everything that happened, with its time and place.", RecordingTables::events),
    FRAMES("Head, hands, buttons and rig, 90 times a second. About 2 MB a minute.", RecordingTables::frames),
    CODEBOOK(
            "What each column, question and score means, and the techniques and settings of each condition.",
            Codebook::write),
    RESPONSES(
            "One row for each question that was reached, with its answer, and for each sickness rating.",
            ResponseTable::write),
    SCORES("One row for each score of each questionnaire, with its change from the baseline.", ScoreTable::write),
    NOTES("The experimenters' notes, interventions, withdrawals and exclusions, with their reasons.", NoteTable::write),
    EXCLUSIONS("The participants, trials and forms that do not count, and why.", ExclusionTable::write);

    private interface Rows {
        void write(CohortData data, CsvRows csv);
    }

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Rows rows;

    ExportTable(String description, Rows rows) {
        this.description = description;
        this.rows = rows;
    }

    public static Optional<ExportTable> named(String label) {
        return Stream.of(values()).filter(table -> table.label().equals(label)).findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    /** The long form. */
    public Sheet sheet(CohortData data) {
        return new Sheet(label(), columns(data), csv -> rows.write(data, csv));
    }

    /** Whether it has a form with one row for each participant, or is the codebook of those. */
    public boolean hasWideForm() {
        return this == PARTICIPANTS || this == CODEBOOK || WideTable.SPREAD.contains(this);
    }

    /** Only where it {@link #hasWideForm}. */
    public Sheet wideSheet(CohortData data) {
        return switch (this) {
            case PARTICIPANTS -> sheet(data);
            case CODEBOOK -> wideSheets(data).get(WideTable.SPREAD.size());
            default -> WideTable.of(this, data.protocols(), table -> table.sheet(data));
        };
    }

    /** The tables that are spread, and last their codebook. */
    public static List<Sheet> wideSheets(CohortData data) {
        return wideSheets(data.protocols(), table -> table.sheet(data));
    }

    /** The same, from long tables that may have fewer columns. */
    public static List<Sheet> wideSheets(List<Study> protocols, Function<ExportTable, Sheet> longForm) {
        return WideTable.withCodebook(protocols, longForm);
    }

    /** One that describes just these tables. */
    public static Sheet codebookOf(List<Sheet> sheets, List<Study> protocols) {
        return Codebook.of(CODEBOOK.label(), sheets, protocols);
    }

    public void write(CohortData data, OutputStream out, boolean forSpreadsheet) throws IOException {
        sheet(data).write(out, forSpreadsheet);
    }

    List<Column> columns(CohortData data) {
        return switch (this) {
            case PARTICIPANTS -> Columns.ofParticipants(data);
            case TRIALS -> Columns.of(label(), data, MeasureTables.trialColumns(data));
            case STAGES -> Columns.of(label(), data, MeasureTables.stageColumns(data));
            case DOCKINGS -> Columns.of(label(), data, MeasureTables.dockingColumns(data));
            case EVENTS -> Columns.of(label(), data, RecordingTables.eventColumns(data));
            case FRAMES -> Columns.ofFrames(data, false);
            case CODEBOOK -> Codebook.COLUMNS;
            case RESPONSES -> Columns.of(label(), data, ResponseTable.columns(data));
            case SCORES -> Columns.of(label(), data, ScoreTable.columns(data));
            case NOTES -> Columns.of(label(), data, NoteTable.columns(data));
            case EXCLUSIONS -> Columns.of(label(), data, ExclusionTable.columns(data));
        };
    }

    /** The name that one of Stridelab's own columns has in this study, where a factor may have taken its usual one. */
    public String nameOf(String key, CohortData data) {
        return columns(data).stream()
                .filter(column ->
                        column.kind() == Column.Kind.OWN && column.key().equals(key))
                .findFirst()
                .orElseThrow()
                .name();
    }
}
