package org.stridelab.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.analysis.export.MadeUpCohort.columns;
import static org.stridelab.analysis.export.MadeUpCohort.rows;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WideTableTest {
    @Test
    void countedLapsAreAveragedUnderTheirConditionWhateverTheOrder() {
        MadeUpCohort data = new MadeUpCohort(MadeUpCohort.MIXED)
                .enrol("007", "finished", 0)
                .lap(1, "complete", false, 99)
                .lap(2, "complete", false, 77)
                .lap(2, "complete", true, 10)
                .lap(3, "complete", true, 15)
                .lap(6, "timed-out", false, 88)
                .lap(7, "stopped", false, 66)
                .lap(7, "complete", true, 4)
                .enrol("008", "started", 1)
                .lap(2, "complete", true, 6)
                .enrol("009", "withdrawn", 0)
                .lap(2, "complete", false, 55);
        List<Map<String, String>> rows = rows(ExportTable.TRIALS.wideSheet(data));
        assertThat(columns(rows, "participant", "status", "value", "protocol_version", "input_source"))
                .containsExactly("007|finished|NA|1|headset", "008|started|NA|1|headset", "009|withdrawn|NA||");
        assertThat(columns(rows, "time_s.slow", "laps.slow", "time_s.Very_FAST", "laps.Very_FAST"))
                .containsExactly("12.5|2|4|1", "||6|1", "|0||");
        assertThat(columns(rows, "timed_out.slow", "timed_out.Very_FAST", "stopped.Very_FAST"))
                .startsWith("0|1|1");
        assertThat(ExportTable.wideSheets(data).get(1).header())
                .containsSequence("time_s.stage1.slow", "time_s.stage1.Very_FAST");
    }

    @Test
    void answersAndScoresAreSpreadByTimingAndARankingByWhatWasRanked() {
        MadeUpCohort data = new MadeUpCohort(MadeUpCohort.MIXED)
                .enrol("A", "finished", 0)
                .form(0, "complete", Map.of("rpe1", "7", "hand", "Left"))
                .form(4, "complete", Map.of("rpe1", "10"))
                .form(8, "incomplete", Map.of("rpe1", "20"))
                .form(9, "complete", Map.of("rank1", "1", "rank2", "2"))
                .enrol("B", "finished", 1)
                .form(4, "complete", Map.of("rpe1", "13"))
                .form(9, "complete", Map.of("rank1", "1", "rank2", "2"));
        assertThat(columns(
                        rows(ExportTable.SCORES.wideSheet(data)),
                        "rpe_exertion.before",
                        "rpe_exertion.post.slow",
                        "rpe_exertion_change.post.slow",
                        "rpe_exertion.post.Very_FAST"))
                .containsExactly("7|10|3|", "|||13");
        assertThat(columns(
                        rows(ExportTable.RESPONSES.wideSheet(data)),
                        "rpe_hand.before",
                        "rank.after.slow",
                        "rank.after.Very_FAST"))
                .containsExactly("Left|1|2", "|2|1");
        assertThat(columns(rows(ExportTable.CODEBOOK.wideSheet(data)), "table", "name", "type"))
                .contains(
                        "responses_wide|rpe_hand.before|text",
                        "responses_wide|rpe1.before|number",
                        "trials_wide|laps.slow|integer");
    }

    @Test
    void sessionsThatRepeatTheConditionsAndFormsAskedTwiceAreNotPooled() {
        MadeUpCohort data = new MadeUpCohort("""
                        'sessions': {'count': 2, 'conditions': 'repeat'},
                        'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'fms'},
                                                        {'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'fms'}]}""")
                .enrol("A", "finished", 0)
                .lap(0, "complete", true, 10)
                .form(1, "skipped", Map.of())
                .form(3, "complete", Map.of("fms1", "5"))
                .session(2)
                .lap(0, "complete", true, 20)
                .form(1, "complete", Map.of("fms1", "2"));
        assertThat(columns(rows(ExportTable.TRIALS.wideSheet(data)), "time_s.session1", "time_s.session2"))
                .containsExactly("10|20");
        assertThat(columns(
                        rows(ExportTable.RESPONSES.wideSheet(data)),
                        "fms1.post.session1",
                        "fms1.post.session1.turn2",
                        "fms1.post.session2"))
                .containsExactly("|5|2");
    }

    @Test
    void namesSuitSpssAndStayDistinctWhateverTheLevelsAreCalled() {
        String start = "眩".repeat(40);
        MadeUpCohort data =
                new MadeUpCohort("'factors': [{'name': 'c', 'assignment': 'within', 'levels': [{'name': 'a b'},"
                        + " {'name': 'A-B'}, {'name': '" + start + "1'}, {'name': '" + start + "2'}]}]");
        List<String> header = ExportTable.TRIALS.wideSheet(data).header();
        assertThat(header)
                .containsSequence("time_s.a_b", "time_s.A_B_2")
                .allMatch(name ->
                        name.matches("[a-z][\\p{L}\\d_.]*[^.]") && name.getBytes(StandardCharsets.UTF_8).length <= 64);
        assertThat(header.stream().map(name -> name.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
        assertThat(columns(rows(ExportTable.CODEBOOK.wideSheet(data)), "name", "description"))
                .anyMatch(row -> row.startsWith("time_s.A_B_2|") && row.endsWith("Taken with c = A-B."));
    }

    @Test
    void theCodebookExplainsEachColumnByItself() {
        List<Map<String, String>> codebook = rows(ExportTable.CODEBOOK.wideSheet(MadeUpCohort.ofThree()));

        assertThat(columns(codebook, "name", "description", "values"))
                .contains(
                        "rpe1.post.Very_FAST|The answer to the item rpe1 of the questionnaire rpe. Taken after a measured trial, with speed = Very FAST. It reads: How hard?"
                                + "|{\"labels\":[\"low\",\"high\"],\"max\":20,\"min\":6,\"optional\":false,\"step\":1,\"type\":\"scale\"}",
                        "rpe_exertion.before|The score exertion of the questionnaire rpe: mean of rpe1. Taken before the first condition.|",
                        "jumps.stage1.slow|How many jumps were made. This is the mean over the counted trials. Taken in stage 1, with speed = slow.|");
        assertThat(columns(codebook, "description"))
                .as("none leans on the row above")
                .noneMatch(text -> text.matches("(|(The same|Their|Its|The mean of their|How many were) .*)"));
    }
}
