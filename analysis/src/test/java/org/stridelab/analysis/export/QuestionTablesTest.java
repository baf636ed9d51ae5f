package org.stridelab.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;

class QuestionTablesTest {
    private static final String AWKWARD = "=1+1, \"Müller\"\n眩晕";
    private static final Instant START = Instant.parse("2027-03-29T08:00:00Z");
    private static final String FILE = """
            {'format': 1, 'id': 's', 'title': 'S', 'seed': 1, 'course': 'parkour', 'order': 'fixed',
             'settings': {'sickness.everyS': 60},
             'factors': [{'name': 'speed', 'assignment': 'within', 'levels': [{'name': 'slow'}, {'name': 'fast'}]}],
             'questionnaires': [{'id': 'rpe', 'title': 'Exertion',
               'items': [{'id': 'rpe1', 'type': 'scale', 'text': 'How hard?', 'min': 6, 'max': 20, 'labels': ['low', 'high']},
                         {'id': 'why', 'type': 'text', 'text': 'Why?', 'optional': true}],
               'scores': [{'name': 'exertion', 'items': ['rpe1']}]}],
             'procedure': {
               'before': [{'type': 'questionnaire', 'questionnaire': 'rpe'}, {'type': 'questionnaire', 'questionnaire': 'fms'}],
               'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'rpe'}],
               'after': [{'type': 'ranking'}, {'type': 'debrief', 'text': 'Thank you.'}]}}""";
    private static final Study STUDY = parse(FILE);
    private static final List<Step> STEPS = STUDY.stepsFor("P", new Assignment(0, 0));
    private static final CohortData.Session FIRST = new CohortData.Session("007", 1, 1);

    private final List<CohortData.Form> forms = new ArrayList<>();
    private final List<CohortData.Rating> ratings = new ArrayList<>();
    private final List<CohortData.Note> notes = new ArrayList<>();
    private List<String> factors = List.of("speed");

    private final class Answered implements CohortData {
        @Override
        public String study() {
            return "s";
        }

        @Override
        public Cohort cohort() {
            return Cohort.REAL;
        }

        @Override
        public List<String> factors() {
            return factors;
        }

        @Override
        public List<Study> protocols() {
            return List.of(STUDY, parse(FILE.replace("How hard?", "How very hard?")));
        }

        @Override
        public List<Member> members() {
            return List.of(new Member(
                    "007",
                    "started",
                    Reached.STARTED,
                    START,
                    null,
                    null,
                    Map.of("Replaces", "nobody"),
                    "003",
                    new CohortData.Consent("2027-01", START, START, 1, true)));
        }

        @Override
        public List<Attempt> attempts() {
            return List.of();
        }

        @Override
        public List<Form> forms() {
            return forms;
        }

        @Override
        public List<Rating> ratings() {
            return ratings;
        }

        @Override
        public List<Note> notes() {
            return notes;
        }

        @Override
        public void forEachEvent(Attempt attempt, Consumer<TrialEvent> action) {}

        @Override
        public void forEachChunk(Attempt attempt, Consumer<Chunk> action) {}
    }

    private static Study parse(String file) {
        return StudyFile.read("test", file.replace('\'', '"').getBytes(StandardCharsets.UTF_8), Catalogue.builtIn());
    }

    private void answer(int step, String status, String... itemsAndAnswers) {
        answer(FIRST, STEPS, step, status, itemsAndAnswers);
    }

    private void answer(
            CohortData.Session session, List<Step> steps, int step, String status, String... itemsAndAnswers) {
        Map<String, CohortData.Answer> answers = new HashMap<>();
        for (int index = 0; index < itemsAndAnswers.length; index += 2) {
            answers.put(itemsAndAnswers[index], new CohortData.Answer(itemsAndAnswers[index + 1], START, "browser", 0));
        }
        forms.add(new CohortData.Form(
                session, step, (Step.Questions) steps.get(step), status, status.equals("complete"), answers));
    }

    private void rate(int step, int attempt, String status, int... values) {
        rate(STEPS, step, attempt, status, values);
    }

    private void rate(List<Step> steps, int step, int attempt, String status, int... values) {
        Step.Trial trial = (Step.Trial) steps.get(step);
        UUID id = new UUID(step, attempt);
        TrialOpening opening =
                new TrialOpening(id, id, step, START, 0.0, "headset", 1, trial.setup(), List.of(), Map.of());
        for (int minute = 1; minute <= values.length; minute++) {
            int value = values[minute - 1];
            ratings.add(new CohortData.Rating(
                    new CohortData.Attempt(
                            FIRST,
                            trial,
                            opening,
                            attempt,
                            status,
                            Selection.USUAL,
                            false,
                            true,
                            1,
                            ReplayState.NOT_NEEDED),
                    new SicknessRating(
                            id, id, step, id, 60 * minute, 60 * (ratings.size() + 1), value, value >= 15, START, null),
                    true));
        }
    }

    private String export(ExportTable table, boolean forSpreadsheet) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        table.write(new Answered(), out, forSpreadsheet);
        return out.toString(StandardCharsets.UTF_8);
    }

    /** Read by a strict reader, which refuses a row that is longer or shorter than the header. */
    private List<String> table(ExportTable table, String... columns) throws IOException {
        try (CsvReader<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(export(table, false))) {
            return rows.stream()
                    .map(row -> Stream.of(columns).map(row::getField).collect(Collectors.joining("|")))
                    .toList();
        }
    }

    @Test
    void everyItemThatWasReachedHasARowTiedToItsCondition() throws IOException {
        answer(0, "complete", "rpe1", "8", "why", "");
        rate(2, 1, "stopped", 9, 15);
        answer(3, "incomplete");
        answer(6, "complete", "rank1", "2", "rank2", "1");
        answer(7, "complete");
        assertThat(table(
                        ExportTable.RESPONSES,
                        "position",
                        "speed",
                        "trial",
                        "attempt",
                        "status",
                        "counted",
                        "timing",
                        "instrument",
                        "item",
                        "answer",
                        "time_s",
                        "exposure_s",
                        "stopped_trial"))
                .containsExactly(
                        "||||complete|true|before|rpe|rpe1|8|||",
                        "||||complete|true|before|rpe|why||||",
                        "1|slow|1|1|stopped|true|during|fms|fms1|9|60|60|false",
                        "1|slow|1|1|stopped|true|during|fms|fms1|15|120|120|true",
                        "1|slow|||incomplete|false|post|rpe|rpe1||||",
                        "1|slow|||incomplete|false|post|rpe|why||||",
                        "1|slow|||complete|true|after|ranking|rank1|2|||",
                        "2|fast|||complete|true|after|ranking|rank2|1|||");
    }

    @Test
    void aScoreIsComparedWithItsBaselineAndAMissingAnswerLeavesItEmpty() throws IOException {
        answer(0, "complete", "rpe1", "8");
        answer(1, "complete", "fms1", "1");
        rate(2, 1, "stopped", 0, 2, 5);
        rate(2, 2, "stopped", 9, 15);
        answer(3, "complete", "rpe1", "14");
        rate(4, 1, "complete", 3);
        answer(5, "incomplete", "why", "tired");
        assertThat(table(ExportTable.SCORES, "condition", "status", "timing", "score", "value", "baseline", "change"))
                .containsExactly(
                        "|complete|before|exertion|8||",
                        "|complete|before|fms_rating|1||",
                        "slow|stopped|during|fms_mean|6.2|1|5.2",
                        "slow|stopped|during|fms_peak|15|1|14",
                        "slow|complete|post|exertion|14|8|6",
                        "fast|complete|during|fms_mean|3|1|2",
                        "fast|complete|during|fms_peak|3|1|2",
                        "fast|incomplete|post|exertion||8|");
    }

    @Test
    void aBaselineIsNeverAnotherPersonsNorAnOlderOneNorOnAnotherScale() throws IOException {
        List<Step> rescaled = parse(FILE.replace("'min': 6", "'min': 0")).stepsFor("P", new Assignment(0, 0));
        answer(0, "complete", "rpe1", "8");
        answer(new CohortData.Session("007", 2, 2), rescaled, 3, "complete", "rpe1", "10");
        answer(new CohortData.Session("007", 3, 1), STEPS, 0, "skipped");
        answer(new CohortData.Session("007", 3, 1), STEPS, 3, "complete", "rpe1", "11");
        answer(new CohortData.Session("007", 4, 1), STEPS, 0, "complete", "rpe1", "7");
        answer(new CohortData.Session("008", 1, 1), STEPS, 3, "complete", "rpe1", "12");
        assertThat(table(ExportTable.SCORES, "value", "change")).containsExactly("8|", "10|", "|", "11|", "7|", "12|");
    }

    @Test
    void aConditionsRatingsHaveItsOwnBaselineAlsoWhenOneFellInItsPracticeAndALateFormIsNone() throws IOException {
        List<Step> steps = parse(
                        FILE.replace(
                                "'eachCondition': [",
                                "'eachCondition': [{'type': 'trial', 'practice': true}, {'type': 'questionnaire', 'questionnaire': 'fms'},"))
                .stepsFor("P", new Assignment(0, 0));
        answer(FIRST, steps, 0, "late", "rpe1", "8");
        answer(FIRST, steps, 1, "complete", "fms1", "1");
        rate(steps, 2, 1, "complete", 4);
        answer(FIRST, steps, 3, "complete", "fms1", "3");
        answer(FIRST, steps, 5, "complete", "rpe1", "14");
        assertThat(table(ExportTable.SCORES, "score", "value", "baseline"))
                .contains("fms_peak|4|3", "fms_rating|3|", "exertion|14|");
    }

    @Test
    void aTextAnswerAndANoteStayOneRecordOfTheSameTextAndRunNoFormula() throws IOException {
        answer(0, "complete", "rpe1", "8", "why", AWKWARD);
        notes.add(new CohortData.Note(FIRST, START, "repeat", "ada", STEPS.get(4), AWKWARD));
        notes.add(new CohortData.Note(FIRST, START, "skip", "ada", STEPS.get(3), "-1.5"));
        notes.add(new CohortData.Note(FIRST, START, "note", "ada", null, "Late."));
        assertThat(table(ExportTable.RESPONSES, "answer", "value")).containsExactly("8|8", AWKWARD + "|");
        assertThat(table(ExportTable.NOTES, "participant", "speed", "trial", "timing", "about", "kind", "text"))
                .containsExactly(
                        "007|fast|2|during|trial|repeat|" + AWKWARD,
                        "007|slow||post|rpe|skip|-1.5",
                        "007|||||note|Late.");
        assertThat(export(ExportTable.RESPONSES, true)).startsWith("\uFEFF").contains(",\"'=1+1, ");
        assertThat(export(ExportTable.NOTES, true)).contains(",\"'=1+1, ", ",-1.5\r\n");
    }

    @Test
    void aColumnWhoseNameIsTakenGetsItsSubjectBeforeIt() throws IOException {
        assertThat(export(ExportTable.PARTICIPANTS, false))
                .contains(
                        ",consent_version,consented_at,replaces,consent_protocol_version,reached,flags,roster_Replaces\r\n")
                .endsWith(",2027-01,2027-03-29T08:00:00.000Z,003,1,started,,nobody\r\n");
        factors = List.of("timing", "value", "text", "replaces");
        assertThat(table(ExportTable.CODEBOOK, "table", "name"))
                .contains(
                        "responses|response_timing",
                        "scores|score_value",
                        "notes|note_text",
                        "participants|participant_replaces");
        assertThat(table(ExportTable.CODEBOOK, "description")).doesNotContain("");
    }

    @Test
    void theCodebookGivesEachVersionsItemsAndKeys() throws IOException {
        String scale =
                "|{\"labels\":[\"low\",\"high\"],\"max\":20,\"min\":6,\"optional\":false,\"step\":1,\"type\":\"scale\"}";
        assertThat(table(ExportTable.CODEBOOK, "table", "name", "protocol_version", "description", "values"))
                .contains(
                        "instruments|rpe|1|Exertion|",
                        "items|rpe.rpe1|1|How hard?" + scale,
                        "items|rpe.rpe1|2|How very hard?" + scale,
                        "keys|rpe.exertion|2|mean of rpe1|")
                .anyMatch(row -> row.startsWith("items|ranking.rank2|1|The place given to the condition at position 2"))
                .anyMatch(row -> row.startsWith("keys|fms.fms_peak|1|"));
    }
}
