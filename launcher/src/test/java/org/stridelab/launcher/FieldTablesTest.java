package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables as survey tools, spreadsheets and R write them give the results of the same data in Stridelab's own form. */
class FieldTablesTest {
    private static final String WITHIN = "--value time_s --within technique";
    private static final String BETWEEN = "--value time_s --between posture";

    @TempDir
    Path folder;

    private static Path given(String kind) {
        return Path.of("src/test/resources/field", kind, "given.csv");
    }

    private static Path clean(String kind) {
        return given(kind).resolveSibling("clean.csv");
    }

    /** The file with another header and other rows, in UTF-16. */
    private Path rewritten(Path file, String header, UnaryOperator<String> row, String below) throws IOException {
        String rows = Files.readAllLines(file).stream().skip(1).map(row).collect(Collectors.joining("\r\n"));
        return Files.writeString(
                Files.createTempFile(folder, "table", ".csv"),
                header + "\r\n" + rows + "\r\n" + below,
                StandardCharsets.UTF_16);
    }

    private static Run analyze(Path file, String options) {
        return Run.of(Stream.concat(Stream.of("analyze", file, "--format", "json"), Stream.of(options.split(" ")))
                .toArray());
    }

    private static String statistics(Run run) {
        return run.succeeded().out().replaceFirst("\"name\" : .*", "");
    }

    private static void isAnalysedAs(Path clean, String options, Path file, String more, String noted) {
        Run run = analyze(file, options + more).succeeded();
        assertThat(statistics(run)).isEqualTo(statistics(analyze(clean, options)));
        assertThat(run.err()).contains(noted);
    }

    private static List<String> scores(String instrument, Path file) {
        return Run.of("score", instrument, file).rows().stream()
                .map(row -> row.get(instrument + "_total"))
                .toList();
    }

    @Test
    void extraHeaderRows() throws IOException {
        assertThat(scores("ssq", given("extra-header-rows")))
                .hasSize(4)
                .doesNotContainNull()
                .isEqualTo(scores("ssq", clean("extra-header-rows")));
        Path clean = clean("r-row-names");
        String header = "participant;technique;time_s\r\nIhr Code;Womit sind Sie gelaufen?;Zeit";
        isAnalysedAs(clean, WITHIN, rewritten(clean, header, row -> row.replace(',', ';'), ""), "", "further headings");
    }

    @Test
    void rowNames() throws IOException {
        isAnalysedAs(clean("r-row-names"), WITHIN, given("r-row-names"), "", "row name");
        Path clean = clean("cells-beside-table");
        String header = '"' + Files.readAllLines(clean).get(0).replace(",", "\" \"") + '"';
        Path spaced = rewritten(
                clean,
                header,
                row -> '"' + row.substring(2, 3) + "\" " + row.replace(',', ' ').replace(" 5", " 5E+00"),
                "");
        assertThat(scores("sus", spaced)).isEqualTo(scores("sus", clean));
    }

    @Test
    void cellsBesideAndBelow() throws IOException {
        assertThat(scores("sus", given("cells-beside-table")))
                .hasSize(6)
                .isEqualTo(scores("sus", clean("cells-beside-table")));
        Path clean = clean("r-row-names");
        Path typed = rewritten(
                clean,
                "participant\ttechnique\ttime_s",
                row -> row.replace(',', '\t') + (row.startsWith("P02") ? "\t\tcable caught" : ""),
                "Average\tcart\t43.1\r\nAverage\tswing\t53.2\r\n");
        isAnalysedAs(clean, WITHIN, typed, "", "line 14, line 15");
    }

    @Test
    void groupsWithoutCodes() throws IOException {
        Path given = given("analyze-between-without-ids");
        Path clean = clean("analyze-between-without-ids");
        isAnalysedAs(clean, BETWEEN, given, "", "each row is taken for another person");
        Path swapped = rewritten(given, "Time (s);Posture", row -> row.replaceFirst("(.*),(.*)", "$2;$1"), "");
        isAnalysedAs(clean, BETWEEN, swapped, "", "another person");

        Path twice = rewritten(clean, "Wer,posture,time_s", row -> row + "\r\n" + row, "");
        analyze(twice, BETWEEN).wasBadInput("--participant \"Wer\"", "--participant none");
        assertThat(analyze(twice, BETWEEN + " --participant none").succeeded().err())
                .contains("another person");
    }

    @Test
    void aColumnForEachCondition() throws IOException {
        Path given = given("analyze-wide-table");
        Path clean = clean("analyze-wide-table");
        analyze(given, WITHIN).wasBadInput("wide", "Teleport", "Joystick", "ArmSwing", "--levels");
        isAnalysedAs(clean, WITHIN, given, " --levels Teleport,Joystick,ArmSwing", "The table is wide");
        for (String header : List.of(
                "participant;Age;time_s_Teleport;time_s.Joystick;Time S (ArmSwing)",
                "Nr;Age;Teleport_time_s;Joystick_time_s;ArmSwing time_s")) {
            Path joined = rewritten(given, header, row -> row.replace(',', ';').replace('.', ','), "");
            isAnalysedAs(clean, WITHIN, joined, "", "for ArmSwing, as levels of technique");
        }
        analyze(rewritten(given, "participant,time_s_mean,time_s_a,time_s_b,time_s_c", row -> row, ""), WITHIN)
                .wasBadInput("time_s_mean", "--levels");
        for (String other : List.of("reaction_time_s", "time_s_of_day")) {
            analyze(rewritten(given, "participant," + other + ",time_s_a,time_s_b,time_s_c", row -> row, ""), WITHIN)
                    .wasBadInput(other, "--levels");
        }
        Path two = rewritten(given, "participant,t_cart_slow,t_cart_fast,t_swing_slow,t_swing_fast", row -> row, "");
        assertThat(analyze(two, "--value t --within technique,speed")
                        .succeeded()
                        .err())
                .contains("\"t_swing_slow\" for swing and slow");
    }
}
