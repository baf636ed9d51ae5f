package org.stridelab.analysis.archives;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.Column;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.TableColumns;
import org.stridelab.analysis.publishing.PublicCohort;
import org.stridelab.analysis.publishing.SharingForm;
import org.stridelab.protocols.session.Cohort;

/** A Motion-BIDS data set. It has the participants and attempts that have frames, since BIDS allows no empty ones. */
final class BidsDataset {
    private static final String VERSION = "1.9.0";
    private static final Set<String> IN_SCANS = Set.of(
            "protocol_version",
            "cohort",
            "position",
            "block",
            "condition",
            "trial",
            "attempt",
            "practice",
            "status",
            "counted",
            "input_source");

    private final PublicCohort everybody;
    private final PublicCohort data;
    private final Zip zip;
    private final List<CohortData.Attempt> recorded;
    private final FileLabels tasks;
    private final FileLabels systems;

    BidsDataset(PublicCohort everybody, Zip zip) {
        this.everybody = everybody;
        data = everybody.ofThoseWhoStayed();
        this.zip = zip;
        recorded = data.attempts().stream().filter(one -> one.frames() > 0).toList();
        tasks = FileLabels.forBids(recorded.stream().map(BidsDataset::taskOf).toList());
        systems = FileLabels.forBids(
                recorded.stream().map(one -> one.opening().inputSource()).toList());
    }

    void write() throws IOException {
        String title = data.protocols().isEmpty()
                ? data.study()
                : data.protocol(data.protocols().size()).title();
        String cohort = data.cohort() == Cohort.REAL ? "" : " (" + data.cohort().label() + " data)";
        List<?> by = List.of(Map.of("Name", "Stridelab"));
        zip.json(
                "dataset_description.json",
                Map.of("Name", title + cohort, "BIDSVersion", VERSION, "DatasetType", "raw", "GeneratedBy", by));
        zip.text("README", Readme.of(data, "bids.txt"));
        writeParticipants();
        DataTable trials = SharingForm.sheet(ExportTable.TRIALS, data);
        BidsMotion motion = new BidsMotion(data, zip);
        for (List<Run> session : Run.bySession(data, trials).values()) {
            List<Run> runs =
                    session.stream().filter(run -> run.attempt().frames() > 0).toList();
            for (Run run : runs) {
                motion.write(run, folderOf(run) + "motion/" + stemOf(run, runs), tasks.of(taskOf(run.attempt())));
            }
            if (!runs.isEmpty()) {
                writeScans(trials, runs);
            }
        }
        TableArchive.forSharing(everybody, zip, "sourcedata/");
    }

    private void writeParticipants() throws IOException {
        Set<String> present = recorded.stream().map(one -> one.participant()).collect(Collectors.toSet());
        DataTable sheet = SharingForm.sheet(ExportTable.PARTICIPANTS, data);
        CsvRows tsv = beginTable("participants", List.of("participant_id"), sheet.columns());
        sheet.rows().filter(row -> present.contains(row.own("participant"))).forEach(row -> {
            tsv.text("sub-" + row.own("participant"));
            tsv.row(row.cells());
        });
        tsv.finish();
    }

    private void writeScans(DataTable trials, List<Run> runs) throws IOException {
        Predicate<Column> wanted = column -> column.kind() == Column.Kind.FACTOR || IN_SCANS.contains(column.key());
        List<Column> columns = trials.columns().stream().filter(wanted).toList();
        Run first = runs.get(0);
        CsvRows tsv = beginTable(folderOf(first) + sessionOf(first, "_") + "_scans", List.of("filename"), columns);
        for (Run run : runs) {
            tsv.text("motion/" + stemOf(run, runs) + "_motion.tsv");
            columns.forEach(column -> tsv.text(run.row().get(column)));
            tsv.endRow();
        }
        tsv.finish();
    }

    /** Writes the JSON that defines the columns which are not BIDS's own, and then the table's header. */
    private CsvRows beginTable(String path, List<String> prescribed, List<Column> columns) throws IOException {
        List<String> header = TableColumns.joined(
                prescribed, "study", columns.stream().map(Column::name).toList());
        Map<String, Object> meanings = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            meanings.put(
                    header.get(prescribed.size() + index),
                    Map.of("Description", columns.get(index).description()));
        }
        zip.json(path + ".json", meanings);
        CsvRows tsv = CsvRows.tabSeparated(zip.begin(path + ".tsv"));
        tsv.row(header);
        return tsv;
    }

    private String folderOf(Run run) {
        return sessionOf(run, "/") + "/";
    }

    private String sessionOf(Run run, String separator) {
        CohortData.Session session = run.attempt().session();
        return "sub-" + session.participant() + separator + "ses-" + session.number();
    }

    /** Runs are numbered within their task. */
    private String stemOf(Run run, List<Run> ofSession) {
        long index = ofSession.stream()
                .filter(other -> other.number() <= run.number()
                        && taskOf(other.attempt()).equals(taskOf(run.attempt())))
                .count();
        return sessionOf(run, "_") + "_task-" + tasks.of(taskOf(run.attempt())) + "_tracksys-"
                + systems.of(run.attempt().opening().inputSource()) + "_run-" + index;
    }

    private static String taskOf(CohortData.Attempt attempt) {
        return attempt.trial().condition().isEmpty()
                ? "practice"
                : attempt.trial().condition();
    }
}
