package org.stridelab.analysis.archives;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.TableColumns;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;

/** The folders that the Unity Experiment Framework writes, one for each session that has an attempt. */
final class UxfFolders {
    /** A table, with its rows by participant and session. */
    private record Split(DataTable sheet, Map<List<String>, List<DataTable.Row>> rows) {}

    private static final List<String> OWN_COLUMNS = List.of(
            "experiment",
            "ppid",
            "session_num",
            "trial_num",
            "block_num",
            "trial_num_in_block",
            "start_time",
            "end_time");
    private static final List<ExportTable> OTHER =
            List.of(ExportTable.RESPONSES, ExportTable.SCORES, ExportTable.NOTES);

    private final CohortData data;
    private final Zip zip;
    private final UxfTrackers trackers;
    private final String experiment;
    private final FileLabels ppids;
    private final DataTable trials;

    /** The settings that are not the study's own in some trial. */
    private final Set<String> logged = new TreeSet<>();

    UxfFolders(CohortData data, UxfObjects objects, Zip zip) {
        this.data = data;
        this.zip = zip;
        trackers = new UxfTrackers(objects.names(), zip);
        experiment = FileLabels.forFolders(List.of(data.study())).of(data.study());
        ppids = FileLabels.forFolders(
                data.members().stream().map(CohortData.Member::code).toList());
        trials = ExportTable.TRIALS.sheet(data);
        for (CohortData.Attempt attempt : data.attempts()) {
            Map<String, Object> usual = settingsOf(attempt.session());
            attempt.trial().setup().settings().values().forEach((key, value) -> {
                if (!value.equals(usual.get(key)) && !Setting.isPlanted(key)) {
                    logged.add(key);
                }
            });
        }
    }

    void write() throws IOException {
        zip.text("README.txt", Readme.of(data, "uxf.txt"));
        ExportTable.CODEBOOK.write(data, zip.begin("codebook.csv"), false);
        DataTable participants = ExportTable.PARTICIPANTS.sheet(data);
        Map<String, List<DataTable.Row>> details =
                participants.rows().collect(Collectors.groupingBy(row -> row.own("participant")));
        List<Split> others = ExportTable.of(data.protocols()).stream()
                .filter(table -> table.isOfMeasures() ? !table.equals(ExportTable.TRIALS) : OTHER.contains(table))
                .map(this::split)
                .toList();
        for (List<Run> runs : Run.bySession(data, trials).values()) {
            CohortData.Session session = runs.get(0).attempt().session();
            String folder = String.format(
                    Locale.ROOT, "%s/%s/S%03d/", experiment, ppids.of(session.participant()), session.number());
            writeTrials(runs, folder);
            writeRows(
                    folder + "session_info/participant_details.csv",
                    participants,
                    details.getOrDefault(session.participant(), List.of()));
            Map<String, Object> settings = new HashMap<>(settingsOf(session));
            settings.put("cohort", data.cohort().label());
            settings.put("protocol_version", session.protocolVersion());
            zip.json(folder + "session_info/settings.json", settings);
            List<String> key = List.of(session.participant(), Integer.toString(session.number()));
            for (Split other : others) {
                writeRows(
                        folder + "other/" + other.sheet().name() + ".csv",
                        other.sheet(),
                        other.rows().getOrDefault(key, List.of()));
            }
        }
    }

    private void writeTrials(List<Run> runs, String folder) throws IOException {
        // A zip file takes one entry at a time, so these two wait while the trackers are written.
        ByteArrayOutputStream resultsFile = new ByteArrayOutputStream();
        ByteArrayOutputStream logFile = new ByteArrayOutputStream();
        CsvRows results = new CsvRows(resultsFile, false);
        CsvRows log = new CsvRows(logFile, false);
        results.row(resultColumns());
        log.row(List.of("timestamp", "log_type", "message", "stacktrace"));
        if (data.cohort() == Cohort.SIMULATED) {
            log.integer(0).text("Warning").text(Readme.SIMULATED).missing().endRow();
        }
        int block = 0;
        int inBlock = 0;
        double endS = 0;
        for (Run run : runs) {
            CohortData.Attempt attempt = run.attempt();
            boolean sameBlock = run.number() > 1
                    && runs.get(run.number() - 2).attempt().trial().position()
                            == attempt.trial().position();
            block += sameBlock ? 0 : 1;
            inBlock = sameBlock ? inBlock + 1 : 1;
            // Simulated trials run faster than the clock, and would overlap.
            double startS = Math.max(
                    endS, Duration.between(runs.get(0).began(), run.began()).toMillis() / 1000.0);
            endS = startS + run.seconds();
            List<String> locations = trackers.write(run, folder, run.number(), startS);
            results.text(experiment).text(ppids.of(attempt.participant()));
            IntStream.of(attempt.session().number(), run.number(), block, inBlock)
                    .forEach(results::integer);
            results.number(startS).number(endS);
            Settings settings = attempt.trial().setup().settings();
            logged.forEach(key -> results.text(settings.values().containsKey(key) ? settings.text(key) : ""));
            run.row().cells().forEach(results::text);
            results.row(locations);
            log.number(endS).row(List.of("Log", "Trial " + run.number() + ": " + attempt.status(), ""));
        }
        results.finish();
        log.finish();
        resultsFile.writeTo(zip.begin(folder + "trial_results.csv"));
        logFile.writeTo(zip.begin(folder + "session_info/log.csv"));
    }

    /** UXF's own names stand, then the table's, and a setting gives way to both. */
    private List<String> resultColumns() {
        List<String> locations = trackers.locationColumns();
        List<String> fixed =
                Stream.concat(OWN_COLUMNS.stream(), locations.stream()).toList();
        List<String> withTrials = TableColumns.joined(fixed, "study", trials.header());
        List<String> all = TableColumns.joined(withTrials, "setting", List.copyOf(logged));
        List<String> columns = new ArrayList<>(OWN_COLUMNS);
        columns.addAll(all.subList(withTrials.size(), all.size()));
        columns.addAll(all.subList(fixed.size(), withTrials.size()));
        columns.addAll(locations);
        return columns;
    }

    private void writeRows(String path, DataTable sheet, List<DataTable.Row> rows) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        CsvRows csv = new CsvRows(zip.begin(path), false);
        csv.row(sheet.header());
        rows.forEach(row -> csv.row(row.cells()));
        csv.finish();
    }

    private Split split(ExportTable table) {
        DataTable sheet = table.sheet(data);
        return new Split(
                sheet,
                sheet.rows()
                        .collect(Collectors.groupingBy(row -> List.of(row.own("participant"), row.own("session")))));
    }

    private Map<String, Object> settingsOf(CohortData.Session session) {
        return data.protocol(session.protocolVersion()).settings().values();
    }
}
