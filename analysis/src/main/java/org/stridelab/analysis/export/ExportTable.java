package org.stridelab.analysis.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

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
    NOTES("The experimenters' notes and interventions, with their reasons.", NoteTable::write);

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

    public void write(CohortData data, OutputStream out, boolean forSpreadsheet) throws IOException {
        CsvRows csv = new CsvRows(out, forSpreadsheet);
        rows.write(data, csv);
        csv.finish();
    }
}
