package org.stridelab.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.study.StudyFile;

class SpreadsheetsTest {
    private static final List<String> AWKWARD = List.of(
            "007",
            "7",
            "tired;=2+3",
            "felt ok; a bit dizzy",
            "=2+3",
            "+49 30 1",
            "@home",
            "a\t=1+1",
            "a|b",
            "1-Mar",
            "1E5",
            "TRUE",
            " spaced  out ",
            "two\nlines",
            "\"Müller\", <A> & 眩晕 😀",
            "_x0041_",
            "bell\u0007");
    private static final Instant AT = Instant.parse("2027-03-28T01:30:00.123Z");
    private static final List<Column> COLUMNS = Stream.of("answer", "time_s", "counted", "at_utc", "tick")
            .map(name -> Column.own("responses", name))
            .toList();
    private static final DataTable ANSWERS = new DataTable(
            "responses",
            COLUMNS,
            csv -> AWKWARD.forEach(text -> csv.text(text)
                    .number(-1.25)
                    .flag(true)
                    .time(AT)
                    .integer(Long.MAX_VALUE)
                    .endRow()));

    private static byte[] workbook(DataTable sheet) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ExcelWorkbook.of(sheet, List.of(StudyFile.example("swing-speed"))).write(file);
        return file.toByteArray();
    }

    private static byte[] csv() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ANSWERS.write(file, true);
        return file.toByteArray();
    }

    /** The rows of a sheet below its header, each cell as a value of its type. */
    private static List<List<Object>> values(byte[] workbook, int sheet) throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(workbook))) {
            return StreamSupport.stream(book.getSheetAt(sheet).spliterator(), false)
                    .skip(1)
                    .map(row -> StreamSupport.stream(row.spliterator(), false)
                            .map(SpreadsheetsTest::value)
                            .toList())
                    .toList();
        }
    }

    private static Object value(Cell cell) {
        return switch (cell.getCellType()) {
            case NUMERIC ->
                cell.getCellStyle().getDataFormatString().contains("yy")
                        ? cell.getLocalDateTimeCellValue()
                        : cell.getNumericCellValue();
            case BOOLEAN -> cell.getBooleanCellValue();
            // LibreOffice saves a truth value in this way.
            case FORMULA -> cell.getCellFormula().equals("TRUE()") ? true : "the formula " + cell.getCellFormula();
            default -> cell.getStringCellValue();
        };
    }

    private static void assertEveryValueIsAsItWas(byte[] workbook) throws IOException {
        assertThat(values(workbook, 0))
                .containsExactlyElementsOf(AWKWARD.stream()
                        .map(text -> List.<Object>of(
                                text, -1.25, true, LocalDateTime.parse("2027-03-28T01:30:00.123"), "" + Long.MAX_VALUE))
                        .toList());
        assertThat(values(workbook, 1).get(0)).startsWith("responses", "answer").endsWith("text");
    }

    @Test
    void aWorkbookHasTypedCellsAndItsCodebook() throws IOException {
        assertEveryValueIsAsItWas(workbook(ANSWERS));
    }

    @Test
    void whatASpreadsheetMightSplitIsQuoted() throws IOException {
        assertThat(new String(csv(), StandardCharsets.UTF_8))
                .contains(
                        "\n\"tired;=2+3\",",
                        "\n\"felt ok; a bit dizzy\",",
                        "\n\"a\t=1+1\",",
                        "\n\"a|b\",",
                        "\n'=2+3,",
                        "\n007,");
    }

    @Test
    void whatExcelCannotHoldIsRefusedBeforeAnythingIsWritten() {
        List<Column> one = COLUMNS.subList(0, 1);
        Function<Integer, DataTable> rows = count -> new DataTable(
                "t",
                one,
                csv -> IntStream.range(0, count).forEach(row -> csv.flag(true).endRow()));
        Function<Integer, DataTable> text = length ->
                new DataTable("t", one, csv -> csv.text("a".repeat(length)).endRow());
        ExcelWorkbook.of(rows.apply(1_048_575), List.of());
        ExcelWorkbook.of(text.apply(32_767), List.of());
        assertThatThrownBy(() -> ExcelWorkbook.of(rows.apply(1_048_576), List.of()))
                .hasMessageContaining("more rows than");
        assertThatThrownBy(() -> ExcelWorkbook.of(text.apply(32_768), List.of()))
                .hasMessageContaining("in row 2 of answer");
        assertThatThrownBy(() -> ExcelWorkbook.of(
                        new DataTable("t", Collections.nCopies(16_385, one.get(0)), csv -> {}), List.of()))
                .hasMessageContaining("more columns than");
    }

    @Test
    void aWorkbookIsStreamedAndOneThatFailsHasNoEnd(@TempDir Path folder) throws IOException {
        int[] passes = {0};
        DataTable failing = new DataTable("t", COLUMNS.subList(0, 1), csv -> {
            new Random(1).longs(10_000).forEach(number -> csv.integer(number).endRow());
            if (++passes[0] == 2) {
                throw new IllegalStateException("erased");
            }
        });
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        assertThatThrownBy(() -> ExcelWorkbook.of(failing, List.of()).write(sent))
                .hasMessage("erased");
        assertThat(sent.size()).isGreaterThan(30_000);
        Path kept = Files.write(folder.resolve("t.xlsx"), sent.toByteArray());
        assertThatThrownBy(() -> new ZipFile(kept.toFile()).close()).isInstanceOf(ZipException.class);
    }

    @Test
    @EnabledIfSystemProperty(
            named = "libreoffice",
            matches = "true",
            disabledReason = "it runs on request, with -Dlibreoffice=true")
    void libreOfficeOpensBothWithNoFormulaAndNoShiftedCell(@TempDir Path folder) throws Exception {
        assertEveryValueIsAsItWas(
                savedAgain(Files.write(folder.resolve("book.xlsx"), workbook(ANSWERS)), "Calc MS Excel 2007 XML"));
        // Commas, semicolons and tabs all separate, as its dialog proposes; then spaces and bars too. Formulas are
        // worked out.
        for (String separators : List.of("44/59/9", "44/59/9/32/124")) {
            Path file = Files.write(folder.resolve("text" + separators.length() + ".csv"), csv());
            List<List<Object>> rows =
                    values(savedAgain(file, "CSV:" + separators + ",34,76,1,,1033,false,false,,,,,true"), 0);
            assertThat(rows).hasSameSizeAs(AWKWARD).allSatisfy(row -> {
                assertThat(row).hasSameSizeAs(COLUMNS).element(1).isEqualTo(-1.25);
                assertThat(row.get(0).toString()).doesNotStartWith("the formula");
            });
            assertThat(rows).map(row -> row.get(0)).contains("tired;=2+3", "felt ok; a bit dizzy");
        }
    }

    private static byte[] savedAgain(Path file, String filter) throws IOException, InterruptedException {
        Path saved = file.resolveSibling("saved");
        Process office = new ProcessBuilder(
                        "soffice",
                        "-env:UserInstallation="
                                + file.resolveSibling("profile").toUri(),
                        "--headless",
                        "--infilter=" + filter,
                        "--convert-to",
                        "xlsx",
                        "--outdir",
                        saved.toString(),
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(file.resolveSibling("log").toFile())
                .start();
        try {
            assertThat(office.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            office.destroy();
        }
        return Files.readAllBytes(saved.resolve(file.getFileName().toString().replace(".csv", ".xlsx")));
    }
}
