package org.stridelab.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.study.ReservedColumns;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;

class ExportTableTest {
    private static final String AWKWARD = "=1+1, \"Müller\"\n眩晕";
    private static final Instant START = Instant.parse("2027-03-29T08:00:00Z");

    private static final class OneAttempt implements CohortData {
        private final Step.Trial trial = (Step.Trial) StudyFile.example("swing-speed")
                .stepsFor("P", new Assignment(0, 0))
                .get(0);
        private final List<String> factors;

        OneAttempt(String... factors) {
            this.factors = List.of(factors);
        }

        @Override
        public String study() {
            return "s";
        }

        @Override
        public Cohort cohort() {
            return Cohort.PILOT;
        }

        @Override
        public List<String> factors() {
            return factors;
        }

        @Override
        public List<Study> protocols() {
            return List.of(StudyFile.example("swing-speed"));
        }

        @Override
        public List<Member> members() {
            return List.of(new Member(
                    "007",
                    "withdrawn",
                    Reached.ENROLLED,
                    START,
                    null,
                    DepartureCause.SICKNESS,
                    new TreeMap<>(Map.of("Status", AWKWARD, "offset", "-1.5")),
                    "",
                    null));
        }

        @Override
        public List<Attempt> attempts() {
            UUID id = new UUID(0, 1);
            TrialOpening opening = new TrialOpening(
                    id,
                    id,
                    0,
                    START,
                    -0.25,
                    "headset",
                    1,
                    trial.setup(),
                    List.of("gait"),
                    Map.of("refresh_rate_hz", "90", "headset", "Index, 2", "graphics", "GL"));
            return List.of(new Attempt(
                    new Session("007", 1, 2),
                    trial,
                    opening,
                    1,
                    "interrupted",
                    Selection.USUAL,
                    false,
                    true,
                    91,
                    ReplayState.NOT_NEEDED));
        }

        @Override
        public void forEachEvent(Attempt attempt, Consumer<TrialEvent> action) {
            List.of(
                            new TrialEvent(45, 0.5, "stage-start", 1, -1234.5, 0, 1e-4, "", Map.of()),
                            new TrialEvent(90, 1, "resume", 1, 0, 0, 0, "a \"b\"", Map.of("paused_s", 60.25)))
                    .forEach(action);
        }

        @Override
        public void forEachChunk(Attempt attempt, Consumer<Chunk> action) {
            int[] values = new int[Channel.COUNT + 1];
            values[Channel.HEAD_X_M.index()] = -12;
            values[Channel.HEAD_TRACKED.index()] = 1;
            values[Channel.LEFT_X_M.index()] = 7;
            values[Channel.COUNT] = 5000;
            action.accept(new Chunk(91, List.of(new Frame(values)), List.of(), List.of()));
        }
    }

    /** Each lap begins 100 s after the one before, and the gap allowed is 6 min, with 15 more for what leaves no time. */
    @Test
    void aSessionThatComesAfterTheGreatestGapIsFlagged() {
        for (int others : List.of(11, 12)) {
            MadeUpCohort cohort = new MadeUpCohort(
                            "'sessions': {'count': 2, 'conditions': 'repeat', 'greatestGapH': 0.1}")
                    .enrol("A", "finished", 0)
                    .session(1)
                    .lap(0, "complete", true, 5)
                    .enrol("B", "started", 0);
            for (int lap = 0; lap < others; lap++) {
                cohort.lap(0, "stopped", false, 5);
            }
            cohort.enrol("A", "finished", 0).session(2).lap(0, "complete", true, 5);

            assertThat(cohort.flags().getOrDefault("A", List.of()))
                    .isEqualTo(
                            others == 11
                                    ? List.of()
                                    : List.of(new Flag(Flag.Kind.LATE_SESSION, "0.4 h before session 2")));
        }
    }

    @Test
    void rowsHaveTheCellsOfTheFile() throws IOException {
        CohortData data = new OneAttempt("speed");
        for (ExportTable table : ExportTable.of(data.protocols())) {
            List<List<String>> inFile = CsvReader.builder().ofCsvRecord(export(table, false)).stream()
                    .skip(1)
                    .map(CsvRecord::getFields)
                    .toList();
            assertThat(table.sheet(data).rows().map(DataTable.Row::cells))
                    .as(table.label())
                    .containsExactlyElementsOf(inFile);
        }
    }

    private static String export(ExportTable table, boolean forSpreadsheet) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        table.write(new OneAttempt("speed"), out, forSpreadsheet);
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void everyRowStartsWithItsIdentifiersAndEventsAreDatedAcrossPauses() throws IOException {
        String prefix = "s,2,pilot,007,1,1,slow,slow,1,1,false,interrupted,false,headset,";
        assertThat(export(ExportTable.EVENTS, false).split("\r\n"))
                .containsExactly(
                        "study,protocol_version,cohort,participant,session,position,condition,speed,trial,attempt,practice,"
                                + "status,counted,input_source,tick,time_s,at_utc,type,stage,x_m,y_m,z_m,detail",
                        prefix + "45,0.5,2027-03-29T08:00:00.750Z,stage-start,1,-1234.5,0,0.0001,",
                        prefix
                                + "90,1,2027-03-29T08:01:01.500Z,resume,1,0,0,0,\"{\"\"cause\"\":\"\"a \\\"\"b\\\"\"\"\",\"\"paused_s\"\":60.25}\"");
    }

    @Test
    void aTrialEndsWithItsEquipment() throws IOException {
        List<String> lines = export(ExportTable.TRIALS, false).lines().toList();
        assertThat(lines.get(0)).endsWith(",simulation_version,replay,runtime,headset,refresh_rate_hz,equipment,part");
        assertThat(lines.get(1).replace('"', '\''))
                .endsWith(
                        ",1,,,'Index, 2',90,'{''graphics'':''GL'',''headset'':''Index, 2'',''refresh_rate_hz'':''90''}',all");
    }

    @Test
    void aFactorKeepsItsNameBesideAnEquipmentColumn() throws IOException {
        String[] factors = {"headset", "runtime", "equipment_runtime", "equipment", "teleports"};
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ExportTable.TRIALS.write(new OneAttempt(factors), out, false);
        assertThat(factors).noneMatch(ReservedColumns::contains);
        assertThat(out.toString(StandardCharsets.UTF_8)
                        .lines()
                        .findFirst()
                        .orElseThrow()
                        .split(","))
                .doesNotHaveDuplicates()
                .containsSequence(factors)
                .contains(
                        "equipment_equipment_runtime",
                        "equipment_headset",
                        "refresh_rate_hz",
                        "equipment_equipment",
                        "measure_teleports",
                        "pacer_distance_m",
                        "pacer_lead_m",
                        "coins_comparable",
                        "part");
    }

    @Test
    void anUntrackedHandHasNoPose() throws IOException {
        List<List<String>> rows = export(ExportTable.FRAMES, false)
                .lines()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        assertThat(Stream.of("tick", "time_s", "head_x_m", "left_x_m", "left_tracked", "gait")
                        .map(name -> rows.get(1).get(rows.get(0).indexOf(name))))
                .containsExactly("91", "1.011111", "-0.0012", "", "false", "0.5");
    }

    @Test
    void peoplesTextStaysTextAndASpreadsheetRunsNoFormula() throws IOException {
        assertThat(export(ExportTable.PARTICIPANTS, false))
                .startsWith("participant,cohort,status,")
                .contains(
                        "withdrawal_reason,consent_version,consented_at,replaces,consent_protocol_version,reached,flags,roster_Status,offset\r\n")
                .endsWith(",sickness,,,,,enrolled,,\"=1+1, \"\"Müller\"\"\n眩晕\",-1.5\r\n");
        assertThat(export(ExportTable.PARTICIPANTS, true))
                .startsWith("\uFEFFparticipant")
                .contains(",\"'=1+1, ")
                .endsWith(",-1.5\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG", "th-TH-u-nu-thai"})
    void theBytesAreTheSameUnderAnyLocale(String tag) throws IOException {
        Locale usual = Locale.getDefault();
        for (ExportTable table : ExportTable.of(List.of())) {
            String expected = export(table, false);
            Locale.setDefault(Locale.forLanguageTag(tag));
            try {
                assertThat(export(table, false)).isEqualTo(expected);
            } finally {
                Locale.setDefault(usual);
            }
        }
    }

    @Test
    void noFactorCanTakeTheNameOfAColumnThatDoesNotGiveWay() throws IOException {
        for (ExportTable table : List.of(ExportTable.EVENTS, ExportTable.FRAMES)) {
            assertThat(export(table, false).lines().findFirst().orElseThrow().split(","))
                    .doesNotHaveDuplicates()
                    .filteredOn(column -> !ReservedColumns.contains(column))
                    .isSubsetOf("speed", "gait");
        }
    }

    @Test
    void theCodebookExplainsEveryColumnAndGivesEachConditionsSettings() throws IOException {
        List<String> lines = export(ExportTable.CODEBOOK, false).lines().toList();
        for (ExportTable table : ExportTable.of(List.of()).stream()
                .filter(one -> !one.equals(ExportTable.CODEBOOK))
                .toList()) {
            assertThat(lines.stream()
                            .filter(line -> line.startsWith(table.label() + ","))
                            .map(line -> line.split(",", -1)[1]))
                    .startsWith(export(table, false)
                            .lines()
                            .findFirst()
                            .orElseThrow()
                            .split(",", -1));
        }
        assertThat(lines).as("every row has a description").noneMatch(line -> line.split(",", -1)[4].isEmpty());
        assertThat(lines)
                .contains(
                        "dockings,time_s,,s,\"A docking's time, from Start to Done.\",,number",
                        "settings,technique,1,,How the participant travels.,arm-swing,",
                        "settings,arm-swing.maxSpeedMps,1,m/s,Top speed.,\"{\"\"fast\"\":\"\"10\"\",\"\"slow\"\":\"\"5\"\"}\",");
    }

    @Test
    void framesAreDatedAcrossAPauseAndWhatWasNotMeasuredIsEmpty() {
        MadeUpCohort data =
                new MadeUpCohort(MadeUpCohort.MIXED).enrol("A", "finished", 0).lap(2, "complete", true, 1);

        assertThat(MadeUpCohort.columns(
                        MadeUpCohort.rows(ExportTable.FRAMES.sheet(data)),
                        "at_utc",
                        "gait",
                        "right_aim_x",
                        "right_aim_z"))
                .containsExactly(
                        "2027-03-29T08:00:00.000Z||0|-1",
                        "2027-03-29T08:00:00.011Z|-0.25||",
                        "2027-03-29T08:01:00.022Z|-0.25||");
    }
}
