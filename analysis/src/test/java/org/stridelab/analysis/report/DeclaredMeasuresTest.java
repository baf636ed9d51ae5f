package org.stridelab.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stridelab.analysis.export.MadeUpCohort.columns;
import static org.stridelab.analysis.export.MadeUpCohort.rows;
import static org.stridelab.analysis.report.MadeUpCohort.event;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.publishing.SharingForm;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StudyFile;

/** What follows from a descriptor alone. */
class DeclaredMeasuresTest {
    private static final String HOP = """
            {'technique': 'hop', 'class': 'Hop', 'description': 'Hop.', 'instructions': 'Hop.', 'gesture': 'push-stick',
             'events': [{'type': 'hop', 'values': ['height_m'], 'description': 'A hop.'}],
             'measures': [%s]}""";

    private static final String FACTOR =
            "'factors': [{'name': 'speed', 'assignment': 'within', 'levels': [{'name': 'slow'}, {'name': 'fast'}]}]";

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    private static Catalogue hop(String measures) {
        return Catalogue.builtIn().withPlugin("hop.json", json(HOP.formatted(measures)));
    }

    private static MadeUpCohort cohort(String members, Catalogue catalogue) {
        return new MadeUpCohort(
                StudyFile.read("s.json", json("{'id': 's', " + FACTOR + ", " + members + "}"), catalogue));
    }

    @Test
    void aMeasureIsInTheTablesTheCodebookAndTheResultsAndPublishedOnlyIfItSaysSo() {
        MadeUpCohort cohort = cohort("'format': 1, 'settings': {'technique': 'hop'}", hop("""
                {'name': 'highest_hop_m', 'reduce': 'max', 'of': 'hop.height_m', 'description': 'The highest hop.', 'words': 'hop height'},
                {'name': 'lowest_hop_m', 'reduce': 'min', 'of': 'hop.height_m', 'description': 'The lowest hop.', 'publish': true}"""));
        for (int person = 0; person < 4; person++) {
            TrialEvent low = event(1, "hop", "", Map.of("height_m", 0.1));
            cohort.enrol(0, person % 2)
                    .completes("slow", 10, low, event(2, "hop", "", Map.of("height_m", 0.2 + person / 10.0)))
                    .completes("fast", 10, low, event(2, "hop", "", Map.of("height_m", 1.0 + person)));
        }
        assertThat(columns(rows(ExportTable.TRIALS.sheet(cohort)), "highest_hop_m", "lowest_hop_m"))
                .startsWith("0.2|0.1", "1|0.1", "0.3|0.1");
        assertThat(columns(rows(ExportTable.TRIALS.wideSheet(cohort)), "highest_hop_m.fast"))
                .containsExactly("1", "2", "3", "4");
        assertThat(columns(rows(ExportTable.CODEBOOK.sheet(cohort)), "table", "name", "unit", "description"))
                .contains("trials|highest_hop_m|m|The highest hop.");
        assertThat(SharingForm.sheet(ExportTable.TRIALS, cohort.view()).header())
                .contains("lowest_hop_m")
                .doesNotContain("highest_hop_m");
        Shown section = Shown.of(cohort.results(), "highest_hop_m");
        assertThat(section.section().title()).isEqualTo("Hop height");
        assertThat(section.all(Block.Sentence.class).map(Block.Sentence::text))
                .anyMatch(text -> text.contains("2.50") && text.contains("0.35"));
        assertThat(section.plots()).isNotEmpty();
        assertThat(cohort.results().section("lowest_hop_m")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'name': 'hops', 'reduce': 'count', 'of': 'hopp'            | "hopp" is not a declared event; did you mean "hop"?
            'name': 'hops', 'reduce': 'mean', 'of': 'hop.length_m'     | "hop.length_m" is not a declared event, a dot and one of its values
            'name': 'hops', 'reduce': 'median', 'of': 'hop.height_m'   | reduce: must be one of count, sum
            'name': 'hops', 'reduce': 'between', 'of': 'hop'           | until: is missing
            'name': 'hops', 'reduce': 'elapsed', 'when': ['hop.on=true'] | "hop.on" is not a setting
            'name': 'status', 'reduce': 'elapsed'                      | is a name that the tables need
            'name': 'time_s', 'reduce': 'elapsed'                      | is a measure that every trial has
            """)
    void aMeasureThatCannotWorkIsRefused(String keys, String message) {
        assertThatThrownBy(() -> hop("{" + keys + ", 'description': 'Hops.'}")).hasMessageContaining(message);
    }

    @Test
    void eachPhaseHasItsRowColumnsAndResultsAndOtherTasksAreNotPooledWithIt() {
        String reach = "{'task': 'reach', 'targets': [{'name': 'Secret', 'x': 0, 'z': -5}]}";
        MadeUpCohort cohort = cohort(
                "'format': 1, 'procedure': {'eachCondition': [{'type': 'trial', 'phases': [" + reach
                        + ", {'task': 'lap'}]}, {'type': 'trial'}]}",
                Catalogue.builtIn());
        for (int person = 0; person < 4; person++) {
            MadeUpCohort.Runner runner = cohort.enrol(0, person % 2);
            for (Step.Trial trial : Step.trialsIn(runner.steps).toList()) {
                double errorM = (trial.condition().equals("slow") ? 0.1 : 0.3) * (person + 1);
                if (trial.setup().phases().isEmpty()) {
                    runner.runs(trial, "complete", 100 + person);
                } else {
                    runner.runs(
                            trial,
                            "complete",
                            20 + person,
                            event(0, "phase-start", "reach", Map.of()),
                            event(0, "target-shown", "Secret", Map.of()),
                            event(4, "target-reached", "Secret", Map.of("time_s", 4.0, "error_m", errorM)),
                            event(4, "phase-end", "complete", Map.of()),
                            event(4, "phase-start", "lap", Map.of()),
                            event(5, "stage-start", "", Map.of()),
                            event(6, "coin", "", Map.of()),
                            event(20 + person, "phase-end", "complete", Map.of()));
                }
            }
        }
        assertThat(ExportTable.of(cohort.protocols()).stream()
                        .filter(ExportTable::isOfMeasures)
                        .map(ExportTable::label))
                .containsExactly("trials", "phases", "targets", "stages", "dockings");
        assertThat(columns(
                        rows(ExportTable.TRIALS.sheet(cohort)),
                        "part",
                        "time_s",
                        "reach_error_m",
                        "lap_time_s",
                        "lap_coins",
                        "coins"))
                .startsWith("parkour-reach-lap|19|0.1|15|1|", "parkour|100||||0");
        List<DataTable> tables = ExportTable.of(cohort.protocols()).stream()
                .map(table -> table.sheet(cohort))
                .toList();
        assertThat(columns(rows(tables.get(2)), "phase", "task", "finished", "time_s", "error_m", "coins"))
                .startsWith("1|reach|true|4|0.1|", "2|lap|true|15||1");
        assertThat(columns(rows(tables.get(3)), "phase", "target", "target_name", "error_m"))
                .startsWith("1|1|Secret|0.1");
        assertThat(ExportTable.wideSheets(cohort).stream().flatMap(sheet -> sheet.header().stream()))
                .contains("reach_error_m.fast.parkour_reach_lap", "error_m.phase1.target1.fast.parkour_reach_lap");
        assertThat(SharingForm.sheets(cohort.view()).stream()
                        .flatMap(sheet -> rows(sheet).stream())
                        .toList()
                        .toString())
                .contains("reach_error_m")
                .doesNotContain("Secret");

        Results results = cohort.results();
        assertThat(results.contents().stream().map(Results.Family::name))
                .contains("Travel", "Phase reach", "Phase lap");
        assertThat(Shown.of(results, "reach_error_m-parkour-reach-lap")
                        .all(Block.Sentence.class)
                        .map(Block.Sentence::text))
                .anyMatch(text -> text.contains("0.25") && text.contains("0.75"));
        assertThat(Shown.of(results, "time_s").all(Block.Table.class).toList().toString())
                .contains("101.5")
                .doesNotContain("20.5");
    }

    @Test
    void aStudyHasNoTableOrColumnOfATaskThatItDoesNotUse() {
        MadeUpCohort cohort = cohort(
                "'format': 1, 'procedure': {'eachCondition': [{'type': 'trial', 'world': 'arena', 'phases': [{'task': 'reach', 'targets': [{'x': 0, 'z': -5}]}]}]}",
                Catalogue.builtIn());
        assertThat(columns(rows(ExportTable.CODEBOOK.sheet(cohort)), "table", "name"))
                .contains("trials|reach_error_m", "settings|reach.radiusM")
                .noneMatch(line -> line.matches(".*(coin|dock|stages|pacer).*"));
        assertThat(columns(
                        rows(ExportTable.CODEBOOK.sheet(cohort("'format': 1", Catalogue.builtIn()))), "table", "name"))
                .noneMatch(line -> line.matches(".*(phase|targets\\||reach[._]|\\|stops|\\|falls).*"));
    }
}
