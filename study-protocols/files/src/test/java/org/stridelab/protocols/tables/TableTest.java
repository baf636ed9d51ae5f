package org.stridelab.protocols.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.files.BadInputException;

class TableTest {
    private static final List<List<String>> CLEAN = List.of(List.of("007", "Müller, A."), List.of("P2", ""));

    private static Table read(byte[] bytes) {
        return Table.read("t.csv", bytes, new Table.Limits(1 << 20, 1000, 5000), List.of("code", "participant id"));
    }

    private static Table read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,name\n007,\"Müller, A.\"\nP2,\n",
                "code;name\r\n007;Müller, A.\r\n;\r\n\r\nP2\r\n",
                "sep=;\nRoster, spring;;\n\nParticipant ID;name;;\n 007\u00a0;Müller, A.;;\nP2;;;",
                "Code\nCODE\tname\r007\tMüller, A.\rCODE\tname\rP2\t\r",
                "\n```csv\ncode,name\n007,\"Müller, A.\"\nP2\n```\n",
                "code, name\n007, \"Müller, A.\"\nP2,"
            })
    void aTableReadsTheSameHoweverItWasSaved(String text) {
        for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252")) {
            Table table = read(text.getBytes(Charset.forName(charset)));
            assertThat(table.rows()).extracting(Table.Row::cells).isEqualTo(CLEAN);
            assertThat(table.problems().count()).isZero();
        }
    }

    @Test
    void aWorkbookGivesWhatItsCellsShow() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Notes").value(0, 0, "nothing here");
            Worksheet sheet = workbook.newWorksheet("Roster");
            sheet.value(0, 0, "Spring roster");
            sheet.value(2, 0, "Code");
            sheet.value(2, 1, "name");
            sheet.value(3, 0, 7);
            sheet.style(3, 0).format("000").set();
            sheet.value(3, 1, "Müller, A.");
            sheet.value(5, 0, "P2");
        }
        Table table = read(bytes.toByteArray());
        assertThat(table.rows()).extracting(Table.Row::cells).isEqualTo(CLEAN);
        assertThat(table.rows()).extracting(Table.Row::line).containsExactly(4, 6);
    }

    @Test
    void aHiddenSheetIsNeverReadAndTheOthersCanBeChosen() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            for (String name : List.of("Old", "Spring", "Autumn")) {
                Worksheet sheet = workbook.newWorksheet(name);
                sheet.setVisibilityState(name.equals("Old") ? VisibilityState.HIDDEN : VisibilityState.VISIBLE);
                sheet.value(0, 0, "Code");
                sheet.value(1, 0, "code");
                sheet.value(1, 1, "term");
                sheet.value(2, 0, name + "1");
                sheet.value(3, 0, name + "2");
                sheet.hideRow(3);
            }
            workbook.newWorksheet("Empty");
        }
        Table table = read(bytes.toByteArray());
        assertThat(table.header().line())
                .as("below a title that is a key heading too")
                .isEqualTo(2);
        assertThat(table.rows()).extracting(row -> row.cells().get(0)).containsExactly("Spring1", "Spring2");
        assertThat(table.origin()).isEqualTo(new Table.Origin("Spring", List.of("Spring", "Autumn"), List.of(4)));

        Table.Limits limits = new Table.Limits(1 << 20, 10, 100);
        assertThat(Table.readForPreview("t", bytes.toByteArray(), limits, List.of("no such"), "Autumn")
                        .rows())
                .extracting(row -> row.cells().get(0))
                .containsExactly("Autumn1", "Autumn2");
        assertThatThrownBy(() -> Table.readForPreview("t", bytes.toByteArray(), limits, List.of("code"), "Old"))
                .hasMessageContaining("no sheet \"Old\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0                 | 00        | 00
                    7                 | "P"000    | P007
                    7                 | \\D\\-00   | D-07
                    170               | 0" cm"    | 170
                    0.333333333333333 | 0.00      | 0.333333333333333
                    123000            | 0.00E+00  | 1.23E+05
                    123456            | 0.00E+00  | 1.23456E+05
                    12345678901234500 | General   | 1.23456789012345E+16
                    46447             | d-mmm     | 2027-03-01
                    """)
    void aNumberInAWorkbookReadsAsItsFormatShowsIt(double number, String format, String shown) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Roster");
            sheet.value(0, 0, "code");
            sheet.value(1, 0, number);
            sheet.style(1, 0).format(format).set();
        }
        assertThat(read(bytes.toByteArray()).rows().get(0).cells()).containsExactly(shown);
    }

    @Test
    void aWorkbookThatUnpacksToFarTooMuchIsRefused() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[30 << 20]);
        }
        assertThatThrownBy(() -> read(bytes.toByteArray()))
                .hasMessageContaining("unpacks to more than the limit of 20 MB");
    }

    @Test
    void numbersMayHaveADecimalCommaButNotThousandsSeparators() {
        Table table = read("code;x\na;-1,5\nb;2.5e-1\nc;1.234,5\nd;NaN\n");
        assertThat(table.rows())
                .extracting(row -> table.number(row, 1))
                .containsExactly(-1.5, 0.25, Double.NaN, Double.NaN);
        assertThat(table.problems().toException())
                .hasMessageContaining("line 4, column x: \"1.234,5\" is not a number");
    }

    @Test
    void rowsThatWouldBeMisreadAreProblems() {
        assertThat(read("code,name\nP1,Müller, A.\n").problems().toException())
                .hasMessageContaining("line 2: has 3 cells");
        assertThatThrownBy(() -> read("code,name\nP1,\"open\nP2,b\n")).hasMessageContaining("line 2", "never closed");
        assertThatThrownBy(() -> read("a,b\n1,2\n")).hasMessageContaining("no header row with a column \"code\"");
    }

    @Test
    void aTablePastItsLimitsIsRefusedAtTheRowThatPassesThem() {
        assertThatThrownBy(() -> read("code\n" + "a\n".repeat(400_000)))
                .hasMessageContaining("line 1002: the table has more than the limit");
        assertThatThrownBy(() -> read("code" + ",x".repeat(99) + "\na".repeat(60)))
                .hasMessageContaining("line 52");
    }

    @Property(seed = "1", tries = 2000)
    void anyBytesGiveATableOrAClearRefusal(@ForAll long seed) {
        Random random = new Random(seed);
        String[] pieces = {"code", ",", ";", "\"", "\n", "\r", " ", "x", "\t", "\0", "PK\3\4"};
        String text = random.ints(random.nextInt(30), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
        try {
            Table table = read(text);
            assertThat(table.rows())
                    .allMatch(
                            row -> row.cells().size() == table.header().cells().size());
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageStartingWith("t.csv: ");
        }
    }
}
