package org.stridelab.analysis.report;

import java.nio.charset.StandardCharsets;
import org.stridelab.analysis.publishing.SharingForm;
import org.junit.jupiter.params.ParameterizedTest;
import static org.assertj.core.api.Assertions.assertThat;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.recording.TrialEvent;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.study.StudyFile;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import java.util.Map;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.protocols.settings.Catalogue;

import static org.stridelab.analysis.export.MadeUpCohort.columns;
import static org.stridelab.analysis.export.MadeUpCohort.rows;
import static org.stridelab.analysis.report.MadeUpCohort.event;
import org.stridelab.analysis.export.Sheet;

/** What follows from a descriptor alone. */
class DeclaredMeasuresTest {
    private static final String HOP = """
            {'technique': 'hop', 'class': 'Hop', 'description': 'Hop.', 'instructions': 'Hop.', 'gesture': 'push-stick',
             'events': [{'type': 'hop', 'values': ['height_m'], 'description': 'A hop.'}],
             'measures': [%s]}""";

    private static final String FACTOR = "'factors': [{'name': 'speed', 'assignment': 'within', 'levels': [{'name': 'slow'}, {'name': 'fast'}]}]";

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    private static Catalogue hop(String measures) {
        return Catalogue.builtIn().withPlugin("hop.json", json(HOP.formatted(measures)));
    }

    private static MadeUpCohort cohort(String members, Catalogue catalogue) {
        return new MadeUpCohort(StudyFile.read("s.json", json("{'id': 's', " + FACTOR + ", " + members + "}"), catalogue));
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
        assertThat(columns(rows(ExportTable.TRIALS.sheet(cohort)), "highest_hop_m", "lowest_hop_m")).startsWith("0.2|0.1", "1|0.1", "0.3|0.1");
        assertThat(columns(rows(ExportTable.TRIALS.wideSheet(cohort)), "highest_hop_m.fast")).containsExactly("1", "2", "3", "4");
        assertThat(columns(rows(ExportTable.CODEBOOK.sheet(cohort)), "table", "name", "unit", "description"))
                .contains("trials|highest_hop_m|m|The highest hop.");
        assertThat(SharingForm.sheet(ExportTable.TRIALS, cohort.view()).header()).contains("lowest_hop_m").doesNotContain("highest_hop_m");
        Shown section = Shown.of(cohort.results(), "highest_hop_m");
        assertThat(section.section().title()).isEqualTo("Hop height");
        assertThat(section.all(Block.Sentence.class).map(Block.Sentence::text)).anyMatch(text -> text.contains("2.50") && text.contains("0.35"));
        assertThat(section.plots()).isNotEmpty();
        assertThat(cohort.results().section("lowest_hop_m")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'name': 'hops', 'reduce': 'count', 'of': 'hopp'            | "hopp" is not a declared event; did you mean "hop"?
            'name': 'hops', 'reduce': 'mean', 'of': 'hop.length_m'     | "hop.length_m" is not a declared event, a dot and one of its values
            'name': 'hops', 'reduce': 'median', 'of': 'hop.height_m'   | reduce: must be one of count, sum
            'name': 'hops', 'reduce': 'between', 'of': 'hop'           | until: is missing
            'name': 'status', 'reduce': 'elapsed'                      | is a name that the tables need
            'name': 'time_s', 'reduce': 'elapsed'                      | is a measure that every trial has
            """)
    void aMeasureThatCannotWorkIsRefused(String keys, String message) {
        assertThatThrownBy(() -> hop("{" + keys + ", 'description': 'Hops.'}")).hasMessageContaining(message);
    }
}
