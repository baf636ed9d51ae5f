package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.server.Api;

class ScoreTest {
    private static final String SSQ = "1,2,1,1,1,0,2,1,0,1,0,1,0,0,1,0";
    private static final String SUS = "4,2,5,1,4,2,4,3,3,2";

    @TempDir
    private Path folder;

    /** Other researchers' data, which is theirs and so not in this repository. */
    private static Path published(String name) {
        Path file = Path.of("../../shared/data/questionnaires", name);
        assumeTrue(Files.exists(file), file + " is not here");
        return file;
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("answers.csv"), text);
    }

    /** With the headings that the first row needs. */
    private Path answers(String prefix, String... rows) throws IOException {
        return file(IntStream.rangeClosed(1, rows[0].split(",", -1).length)
                        .mapToObj(number -> prefix + number)
                        .collect(Collectors.joining(","))
                + "\n" + String.join("\n", rows));
    }

    private static double mean(List<Map<String, String>> rows, String score, int firstCondition) {
        return rows.stream()
                .filter(row -> Integer.parseInt(row.get("ConditionID")) % 3 == firstCondition % 3)
                .mapToDouble(row -> Double.parseDouble(row.get(score)))
                .average()
                .orElseThrow();
    }

    @Test
    void theAuthorsScoresOfAllRealSsqFormsAreReproduced() {
        List<Map<String, String>> rows =
                Run.of("score", "ssq", published("avtrack360_ssq.csv")).rows();
        assertThat(rows).hasSize(240);
        for (Map<String, String> row : rows) {
            for (String scale : List.of("nausea", "oculomotor", "disorientation", "total")) {
                assertThat(Double.parseDouble(row.get("ssq_" + scale)))
                        .isCloseTo(Double.parseDouble(row.get("authors_" + scale)), within(1e-6));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 9.74, 58.48", "2, 6.06, 82.47", "3, 7.95, 65.16"})
    void theAuthorsMeansOfRealTlxAndSusFormsAreReproduced(int firstCondition, double tlx, double sus) {
        Path file = published("roads_tlx_sus.csv");
        assertThat(mean(Run.of("score", "sus", file).rows(), "sus_total", firstCondition))
                .isCloseTo(sus, within(0.005));
        assertThat(mean(Run.of("score", "tlx", file, "--range", "1-20").rows(), "tlx_total", firstCondition))
                .isCloseTo(tlx, within(0.005));
        Run.of("score", "tlx", file).wasBadInput("line 2, column TLX1", "--range 1-20");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ssq | ssq | " + SSQ + " | 47.7,45.48,55.68,56.1",
                "vrsq | ssq | " + SSQ + " | 41.666667,13.333333,27.5",
                "vrsq | vrsq | 1,2,1,1,1,1,0,0,0 | 41.666667,13.333333,27.5",
                "fms | fms | 0,2,5,9,15 | 6.2,15,5,5",
                "fms --stop-at 9 | fms | 0,2,5,9,15 | 6.2,15,5,4",
                "tlx | tlx | 55,70,40,25,65,20 | 45.833333",
                "tlx --reverse tlx4 | tlx | 55,70,40,25,65,20 | 54.166667",
                "sus | sus | " + SUS + " | 75",
                "ipq | ipq | 5,5,1,4,4,5,3,4,2,5,4,3,2,1 | 5,4.6,4,2,52",
                "ipq --range -3..3 | ipq | 2,2,-2,1,1,2,0,1,-1,2,1,0,-1,-2 | 5,4.6,4,2,52",
                "ssq --range 1-4 | ssq | 2,3,2,2,2,1,3,2,1,2,1,2,1,1,2,1 | 47.7,45.48,55.68,56.1",
                "tlx --range 1-20 --reverse tlx4 | tlx | 7,3,13,8,5,10 | 8.5"
            })
    void theWorkedExamplesAreReproduced(String arguments, String prefix, String answers, String scores)
            throws IOException {
        Object[] command = Stream.concat(
                        Stream.of(("score " + arguments).split(" ")), Stream.of(answers(prefix, answers)))
                .toArray();
        assertThat(Run.of(command).succeeded().out()).endsWith("\r\n" + answers + "," + scores + "\r\n");
    }

    @Test
    void singleRatingsNeedOnlyTheirOwnColumn() throws IOException {
        Run run = Run.of("score", "parkour", answers("parkour", "2", "6", "1"));
        assertThat(Api.columns(run.rows(), "parkour_sickness", "parkour_ease")).containsExactly("2 ", "6 ", "1 ");
        assertThat(run.err()).contains("parkour_sickness: mean 3, median 2, in 3 of 3 rows", "no column \"parkour2\"");
    }

    @Test
    void aStudysOwnQuestionnaireIsScoredByItsKey() throws IOException {
        Path study = Files.write(folder.resolve("s.json"), Api.studyFile("s", """
                'questionnaires': [{'id': 'exertion',
                  'items': [{'id': 'before', 'type': 'scale', 'text': '?', 'min': 6, 'max': 20},
                            {'id': 'after', 'type': 'scale', 'text': '?', 'min': 6, 'max': 20},
                            {'id': 'why', 'type': 'text', 'text': '?'}],
                  'scores': [{'name': 'rating', 'items': ['after']},
                             {'name': 'rise', 'of': 'sum', 'items': ['after', 'before'], 'reversed': ['before'], 'plus': -26}]}]"""));
        Path file = file("Before,After\n8,14");
        assertThat(Api.columns(
                        Run.of("score", "exertion", file, "--study", study).rows(), "rating", "rise"))
                .containsExactly("14 6");
        Run.of("score", "exertion", file).wasBadInput("not an instrument", "ssq, vrsq", "--study");
    }

    @Test
    void theManualsExampleIsAValidStudyWhoseKeyScores() throws IOException {
        String example = Files.readString(Path.of("../docs/questionnaires.md")).split("```json|```", 3)[1];
        Path study = Files.writeString(folder.resolve("comfort.json"), example);
        assertThat(Run.of("score", "ease", file("easy,tiring\n7,2"), "--study", study)
                        .succeeded()
                        .out())
                .endsWith("7,2,6.5\r\n");
    }

    @Test
    void aMissingAnswerEmptiesOnlyTheScoresThatNeedIt() throws IOException {
        Path file = answers("ssq", SSQ, SSQ.replaceAll("0$", ""), SSQ.replaceFirst("2", "NA"));
        assertThat(Api.columns(Run.of("score", "ssq", file).rows(), "ssq_nausea", "ssq_oculomotor", "ssq_total"))
                .containsExactly("47.7 45.48 56.1", " 45.48 ", "47.7  ");
        file = answers("fms", "1,3,,", "1,,3,", "NA,NA,NA,NA");
        assertThat(Api.columns(Run.of("score", "fms", file).rows(), "fms_mean", "fms_peak", "fms_ratings"))
                .as("a series may end early, but have no gap")
                .containsExactly("2 3 2", "  2", "  0");
    }

    @Test
    void anAnswerThatItsItemCannotHaveIsRefusedByRow() throws IOException {
        Run typos = Run.of(
                "score", "ssq", answers("ssq", SSQ, "4" + SSQ.substring(1), SSQ + ".5", "Some" + SSQ.substring(1)));
        typos.wasBadInput(
                "3 problems",
                "line 3, column ssq1: \"4\" must be a whole number from 0 to 3",
                "line 4, column ssq16: \"0.5\"",
                "line 5, column ssq1: \"Some\"");
        assertThat(typos.err()).doesNotContain("--range");
        Run.of("score", "tlx", answers("tlx", "7,3,13,8,5,10")).wasBadInput("in steps of 5", "--range 1-20");
        Run.of("score", "fms", answers("fms", "0,21")).wasBadInput("line 2, column fms2");
    }

    @Test
    void whatCouldBeMisreadIsNamed() throws IOException {
        Run.of("score", "sus", answers("sus", "4,2,5,1,4,2,4,3")).wasBadInput("no column \"sus9\", \"sus10\"");
        Run.of("score", "tlx", answers("sus", SUS)).wasBadInput("no header row with a column \"tlx1\"", "--block");
        Run.of("score", "vrsq", answers("vrsq", SSQ)).wasBadInput("beyond the 9 items", "ssq1 to ssq16");
        Run.of("score", "fms", file("fms1,FMS 1\n1,2")).wasBadInput("stands twice");
        Run.of("score", "sus", answers("sus", SUS), "--range", "1-7").wasBadInput("holds only for its 5");
        Run.of("score", "sus", answers("sus", SUS), "--range", "5").wasBadInput("such as 1-20");
        Run.of("score", "sus", answers("sus", SUS), "--reverse", "sus11").wasBadInput("--reverse", "did you mean");
        assertThat(Run.of("score", "ssq", answers("ssq", SSQ.replace('0', '1')))
                        .succeeded()
                        .err())
                .contains("--range 1-4");
    }

    @Test
    void aSpreadsheetsFileKeepsItsRowsAndItsOwnScore() throws IOException {
        String saved = "\uFEFFWorkload, day 1;;\r\n\r\nCode;TLX_01;tlx 2;Tlx3;TLX4;TLX5;TLX6;tlx_total\r\n"
                + "007;55,0;70;40;25;65;20;\"Müller, 眩晕\"\r\n";
        Path file = Files.writeString(folder.resolve("saved.csv"), saved, StandardCharsets.UTF_16LE);
        assertThat(Api.columns(Run.of("score", "TLX", file).rows(), "Code", "given_tlx_total", "tlx_total"))
                .containsExactly("007 Müller, 眩晕 45.833333");
    }
}
