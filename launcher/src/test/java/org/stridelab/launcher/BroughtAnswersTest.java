package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.server.Api;

/** Answers and motion as survey tools and loggers write them: each kind's example, and others of that kind. */
class BroughtAnswersTest {
    private static final Path EXAMPLES = Path.of("src/test/resources/field");

    /** These score 56.1, 75 and 52. */
    private static final String SSQ = "1,2,1,1,1,0,2,1,0,1,0,1,0,0,1,0";

    private static final String SUS = "4,2,5,1,4,2,4,3,3,2";
    private static final String IPQ = "5,5,1,4,4,5,3,4,2,5,4,3,2,1";

    @TempDir
    private Path folder;

    private Run run(String command, String... lines) throws IOException {
        Path file = Files.writeString(folder.resolve("brought.csv"), String.join("\n", lines));
        return Run.of(
                Stream.concat(Stream.of(command.split(" ")), Stream.of(file)).toArray());
    }

    private static String each(int count, IntFunction<String> cell) {
        return IntStream.rangeClosed(1, count).mapToObj(cell).collect(Collectors.joining(","));
    }

    private static String text(String instrument, int number) {
        return Instruments.find(instrument)
                .orElseThrow()
                .items()
                .get(number - 1)
                .text();
    }

    private static String answer(String answers, int number) {
        return answers.split(",", -1)[number - 1];
    }

    private static String worded(String answers, String... words) {
        return Stream.of(answers.split(","))
                .map(answer -> words[Integer.parseInt(answer)])
                .collect(Collectors.joining(","));
    }

    private static List<String> scores(Run run, String... columns) {
        return Api.columns(run.rows(), columns);
    }

    @ParameterizedTest
    @CsvSource({
        "answers-are-words, ssq, '', ''",
        "headings-are-questions, sus, '', ''",
        "ipq-official-names, ipq, '', ''",
        "item-codes-and-blocks, ssq, --block=Q7, ''",
        "number-with-label, sus, '', ''",
        "row-per-item, ssq, '', ''",
        "slider-answers, tlx, '', --range=0-100"
    })
    void eachExampleScoresAsItsCleanTableDoes(String kind, String instrument, String given, String clean) {
        String[] names = Instruments.find(instrument).orElseThrow().scores().stream()
                .map(Score::name)
                .toArray(String[]::new);
        Run run = example("score " + instrument + " " + given, "score-" + kind + "/given.csv");
        assertThat(scores(run, names))
                .isEqualTo(scores(example("score " + instrument + " " + clean, "score-" + kind + "/clean.csv"), names));
        assertThat(run.err()).containsOnlyOnce("Note: ");
    }

    private static Run example(String command, String file) {
        return Run.of(Stream.concat(Stream.of(command.split(" ")), Stream.of(EXAMPLES.resolve(file)))
                .toArray());
    }

    @Test
    void wordsAreAnswers() throws IOException {
        String header = each(10, item -> "sus" + item);
        assertThat(scores(
                        run(
                                "score sus",
                                header,
                                worded(
                                        SUS,
                                        "",
                                        "strongly disagree",
                                        "Disagree",
                                        "Neither agree nor disagree",
                                        "AGREE",
                                        "Strongly Agree")),
                        "sus_total"))
                .containsExactly("75");
        run(
                        "score sus",
                        header,
                        worded(SUS, "", "Strongly disagree", "Disagree", "Somewhat agree", "Agree", "Strongly agree"))
                .wasBadInput("more points");
        String german = worded(SSQ, "keine", "leicht", "mäßig");
        run("score ssq", each(16, item -> "ssq" + item), german).wasBadInput("--labels");
        assertThat(scores(
                        run("score ssq --labels keine,leicht,mäßig,stark", each(16, item -> "ssq" + item), german),
                        "ssq_total"))
                .containsExactly("56.1");
    }

    @Test
    void questionsAreHeadingsInAnyOrderAndInAFormsOwnWords() throws IOException {
        String symptoms = each(
                16,
                item -> "Any nausea? Do not think long. ["
                        + text("ssq", 17 - item)
                                .replace("Eyestrain", "Eye strain")
                                .replace("of the", "of")
                                .replace("Dizziness with", "Dizzy")
                        + "]");
        String answers = each(16, item -> answer(SSQ, 17 - item));
        assertThat(scores(run("score ssq", symptoms, answers), "ssq_total")).containsExactly("56.1");
        assertThat(scores(run("score vrsq", symptoms, answers), "vrsq_total")).containsExactly("27.5");
        String anchored = IntStream.rangeClosed(1, 6)
                .mapToObj(item -> text("tlx", item) + " (0 = low, 100 = high)")
                .collect(Collectors.joining(";"));
        assertThat(scores(run("score tlx", anchored, "55;70;40;25;65;20"), "tlx_total"))
                .containsExactly("45.833333");
        String statements = each(
                10,
                item -> (item + 11) + ". "
                        + text("sus", item).replace("system", "VR app").replace("cumbersome", "awkward"));
        assertThat(scores(run("score sus", statements, SUS), "sus_total")).containsExactly("75");
        run("score sus", statements.replace("very confident", "not confident"), SUS)
                .wasBadInput("no column \"I felt very confident");
        assertThat(scores(
                        run(
                                "score tlx",
                                "Frustration,MentalDemand,physical,Temporal demand,Performance,Effort",
                                "20,55,70,40,25,65"),
                        "tlx_total"))
                .containsExactly("45.833333");
    }

    @Test
    void theQuestionsInASecondHeaderRowCountForMoreThanTheNumbersInTheFirst() throws IOException {
        String backwards = each(16, item -> "Now - " + text("ssq", 17 - item));
        String answers = each(16, item -> answer(SSQ, 17 - item));
        String ids = each(16, item -> "\"{\"\"ImportId\"\":\"\"QID2_" + item + "\"\"}\"");
        String header = each(16, item -> "SSQ_" + item);
        assertThat(scores(run("score ssq", header, backwards, ids, answers), "ssq_nausea"))
                .containsExactly("47.7");
        run("score ssq", header, backwards.replace("Vertigo", "Spinning"), ids, answers)
                .wasBadInput("ssq14");
        String inOrder = each(16, item -> text("ssq", item)).replace("Burping", "Belching");
        assertThat(scores(run("score ssq", each(16, item -> "Q4_" + item), inOrder, ids, SSQ), "ssq_nausea"))
                .containsExactly("47.7");
        assertThat(scores(run("score ssq", header, inOrder, worded(SSQ, "None", "Slight", "Moderate")), "ssq_nausea"))
                .containsExactly("47.7");
        run("score ssq", inOrder, SSQ).wasBadInput("\"Burping\" (ssq16)");
        assertThat(scores(run("score ssq", inOrder.replace("Belching", "ssq16"), SSQ), "ssq_nausea"))
                .containsExactly("47.7");
    }

    @Test
    void theIpqsNamesMayStandInAnyOrderAndAmongOtherWords() throws IOException {
        assertThat(scores(
                        run(
                                "score ipq",
                                each(14, item -> "IPQ[" + text("ipq", 15 - item).toLowerCase(Locale.ROOT) + "]"),
                                each(14, item -> answer(IPQ, 15 - item))),
                        "ipq_spatial",
                        "ipq_sum"))
                .containsExactly("4.6 52");
    }

    @Test
    void ofSeveralBlocksTheUserSaysWhichIsMeant() throws IOException {
        example("score ssq", "score-item-codes-and-blocks/given.csv")
                .wasBadInput("two blocks of 16 columns", "--block Q3", "--block Q7");
        String neutral = each(10, item -> "3");
        String[] twice = {
            each(10, item -> "sus" + item + "_pre") + "," + each(10, item -> "sus" + item + "_post"),
            neutral + "," + SUS
        };
        run("score sus", twice).wasBadInput("sus pre", "sus post");
        assertThat(scores(run("score sus --block post", twice), "sus_total")).containsExactly("75");
        twice[0] = each(20, item -> text("sus", (item - 1) % 10 + 1));
        run("score sus", twice).wasBadInput("--block 1", "--block 2");
        assertThat(run("score sus --block 2", twice).succeeded().out()).endsWith(",75\r\n");
        twice[0] = each(10, item -> "G1[SQ00" + item + "]") + "," + each(10, item -> "SUS[SQ00" + item + "]");
        assertThat(scores(run("score sus", twice), "sus_total")).containsExactly("75");
        twice[0] = each(20, item -> "Q" + item);
        assertThat(scores(run("score sus --block Q11", twice), "sus_total")).containsExactly("75");
        run("score sus", each(10, item -> "panas_" + item), SUS).wasBadInput("one block", "--block panas");
    }

    @Test
    void labelsDecideHowTheNumbersAreMeant() throws IOException {
        String header = each(10, item -> "sus" + item);
        for (String form : List.of(
                worded(SUS, "", "0 - Strongly disagree", "1", "2", "3", "4 - Strongly agree"),
                worded(SUS, "", "Strongly disagree (5)", "4", "3", "2", "Strongly agree (1)"),
                worded(SUS, "", "1 = gar nicht", "2", "3", "4", "5E+00"))) {
            assertThat(scores(run("score sus", header, form), "sus_total"))
                    .as(form)
                    .containsExactly("75");
        }
        assertThat(scores(
                        run(
                                "score ssq",
                                each(16, item -> "ssq" + item),
                                worded(SSQ, "1 (None)", "2 (Slight)", "3 (Moderate)")),
                        "ssq_total"))
                .containsExactly("56.1");
        assertThat(scores(
                        run(
                                "score tlx",
                                each(6, item -> "tlx" + item),
                                "0 Very low,0,0,100 Perfect,0,0",
                                "0,0,0,70,0,0"),
                        "tlx_total"))
                .containsExactly("0", "5");
        run("score sus", header, worded(SUS, "", "1 (Strongly disagree)", "2", "3", "4", "7 (Strongly agree)"))
                .wasBadInput("7 points");
        assertThat(run("score sus", header, worded(SUS, "", "1 = ja", "2", "3 = neutral", "4", "5 = nein"))
                        .err())
                .contains("lowest as \"Strongly disagree\"", "other way round")
                .doesNotContain("by the label");
        run("score sus", header, SUS.replace("1", "about 1")).wasBadInput("column sus4");
        run("score sus", header, SUS.replace("1", "1 (not applicable)")).wasBadInput("column sus4");
    }

    @Test
    void aRowForEachItemIsTurnedIntoForms() throws IOException {
        String people = "Item,No,Ann,Bo\n"
                + each(10, item -> "SUS" + item + ";" + item + ";" + answer(SUS, item) + ";3")
                        .replace(',', '\n')
                        .replace(';', ',');
        assertThat(scores(run("score sus", people), "form", "sus_total")).containsExactly("Ann 75", "Bo 50");
        assertThat(scores(run("score fms", "who,item,answer", "Ann,fms1,2", "Ann,FMS_min2,6"), "fms_mean"))
                .containsExactly("4");
        String log = "minute;who;question;response;rt\n"
                + each(
                                20,
                                row -> (row / 14) + ";" + (row <= 10 ? "Ann" : "Bo") + ";"
                                        + text("sus", (row - 1) % 10 + 1) + ";" + (row <= 10 ? answer(SUS, row) : "3")
                                        + ";" + (900 + row))
                        .replace(',', '\n')
                + "\n2;Bo;Age;31;5";
        assertThat(scores(run("score sus", log), "who", "sus_total")).containsExactly("Ann 75", "Bo 50");
        run("score sus", log.replace(";3;912", ";9;912")).wasBadInput("line 13, column response");
        run("score sus", log.replace("Bo", "Ann").replace("\n1;", "\n0;")).wasBadInput("stands twice");
    }

    @Test
    void aColumnIsASummaryByItsNumbersAndNotByANameAlone() throws IOException {
        String rows = each(
                        10,
                        item -> "sus" + item + ";1;" + answer(SUS, item) + ";3;3;"
                                + Math.max(3, Integer.parseInt(answer(SUS, item))))
                .replace(',', '\n');
        Run run = run("score sus", "item;min;Max;SD;Median;max", rows);
        assertThat(scores(run, "form", "sus_total")).containsExactly("Max 75", "SD 50");
        assertThat(run.err()).contains("passed over: \"max\"");
    }

    @Test
    void aLongerSeriesIsCutOnlyWhereTheUserSays() throws IOException {
        String[] lines = {each(11, item -> "SUS_" + (item - 1)), SUS + ",3"};
        run("score sus", lines).wasBadInput("\"SUS_0\"", "--block \"SUS_1\"");
        assertThat(scores(run("score sus --block SUS_0", lines), "sus_total")).containsExactly("75");
        assertThat(scores(run("score sus --block SUS_1", lines), "sus_total")).containsExactly("27.5");
    }

    @Test
    void oneSlipDoesNotChooseTheScale() throws IOException {
        String[] lines = {each(6, item -> "tlx" + item), "3,4,7,2,1,6", "3,4,55,2,1,7"};
        run("score tlx", lines).wasBadInput("line 3, column tlx3: \"55\"", "--range 0-100");
        assertThat(scores(run("score tlx --range 0-100", lines), "tlx_total")).endsWith("12");
    }

    @Test
    void aScaleIsTakenOnlyIfNoOtherHoldsTheAnswers() throws IOException {
        String header = each(6, item -> "tlx" + item).replace(',', ';');
        assertThat(scores(run("score tlx", header, "12,5;80;33;47,5;1;6"), "tlx_total"))
                .containsExactly("30");
        run("score tlx", header, "7;3;13;8;5;10")
                .wasBadInput("--range 1-20", "--range 0-20", "--range 1-21", "--range 0-100");
        assertThat(scores(
                        run(
                                "score ipq",
                                each(14, item -> "ipq" + item),
                                worded(IPQ, "-3", "-2", "-1", "0", "1", "2"),
                                each(14, item -> "-3")),
                        "ipq_sum"))
                .containsExactly("52", "18");
        run("score sus", each(10, item -> "sus" + item), "0,0,0,1,2,3,4,4,4,4").wasBadInput("--range 0-4");
    }

    @ParameterizedTest
    @CsvSource({"other-headings, HeadPosX", "repeated-times, repeat a time"})
    void eachExampleTracesAsItsCleanTableDoes(String kind, String note) {
        Run run = example("trace", "trace-" + kind + "/given.csv").succeeded();
        assertThat(run.out())
                .isEqualTo(example("trace", "trace-" + kind + "/clean.csv").out());
        assertThat(run.err()).contains("Note: ", note);
    }

    @Test
    void anotherLoggersHeadingsUnitsAndRepeatsAreRead() throws IOException {
        List<String> rows = Files.readAllLines(EXAMPLES.resolve("trace-other-headings/clean.csv"));
        String expected = run("trace", rows.toArray(String[]::new)).succeeded().out();
        String header = "Timestamp (ms),hmd.pos.x,hmd.pos.y,hmd.pos.z,hmd.rot.x,hmd.rot.y,hmd.rot.z,hmd.rot.w,"
                + "LHand_X,LHand_Y,LHand_Z,controller_r_px,controller_r_py,controller_r_pz,TriggerL,TriggerR\n";
        String motion = rows.stream()
                .skip(1)
                .map(row -> new BigDecimal(answer(row, 1)).movePointRight(3) + row.substring(row.indexOf(',')) + "\n")
                .map(row -> row + row)
                .collect(Collectors.joining());
        assertThat(run("trace", header + motion).succeeded().out()).isEqualTo(expected);
        String units = "\nms" + ",m".repeat(3) + ",-".repeat(4) + ",[m]".repeat(6) + ",-,-\n";
        assertThat(run("trace", header.replace(" (ms)", "").strip() + units + motion)
                        .succeeded()
                        .out())
                .isEqualTo(expected);
        run("trace", header.replace("(ms)", "(s)").strip() + units + motion).wasBadInput("another unit");
        String clock = header.replace("Timestamp (ms)", "Clock") + motion;
        run("trace", clock).wasBadInput("--column time_s=");
        assertThat(run("trace --column time_ms=Clock", clock).out()).isEqualTo(expected);
        run("trace", header.replace("TriggerR", "LeftTriggerValue") + motion)
                .wasBadInput("\"TriggerL\"", "\"LeftTriggerValue\"");
        String moved = header + motion.replaceFirst("1\\.66", "1.2");
        run("trace", moved).wasBadInput("--repeated first", "--repeated last");
        assertThat(run("trace --repeated last", moved).succeeded().out()).isEqualTo(expected);
    }
}
