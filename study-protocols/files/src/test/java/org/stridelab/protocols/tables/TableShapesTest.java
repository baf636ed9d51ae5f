package org.stridelab.protocols.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands around a table's data. In the examples, a slash ends a line. */
class TableShapesTest {
    private static final String HEADER = "code;age;score/";
    private static final String DATA = "P1;24;3/P2;31;4/P3;27;4/";

    private static Table read(byte[] bytes) {
        Table table = Table.readForPreview("t", bytes, new Table.Limits(1 << 20, 4, 5000), List.of("code"), "");
        table.problems().throwIfAny();
        return table;
    }

    private static Table read(String text) {
        return read(text.replace('/', '\n').getBytes(StandardCharsets.UTF_8));
    }

    private static Table asWorkbook(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Data");
            String[] lines = text.split("/", -1);
            for (int row = 0; row < lines.length; row++) {
                String[] cells = lines[row].split(";", -1);
                for (int column = 0; column < cells.length; column++) {
                    sheet.value(row, column, cells[column]);
                }
            }
        }
        return read(bytes.toByteArray());
    }

    private static List<String> column(Table table, int column) {
        return table.rows().stream().map(row -> row.cells().get(column)).toList();
    }

    private static void isTheData(Table table, String noted) {
        assertThat(table.header().cells()).containsExactly("code", "age", "score");
        assertThat(table.rows())
                .extracting(row -> String.join(";", row.cells()))
                .containsExactly(DATA.split("/"));
        assertThat(String.join(" ", table.notes())).contains(noted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Kennung;Alter;Wert/{'ImportId': 'QID1'};{'ImportId': 'QID2'};{'ImportId': 'QID3'}",
                "Ihr Kennwort;Wie alt sind Sie?;Spaß",
                "Your code;Your age;Fun",
                "Teilnehmercode;Alter;Spaß",
                "Who;Age;1/{\"ImportId\":\"a\"};{\"ImportId\":\"b\"};",
                "Code;Age;Q3_1",
                ";Open-Ended Response;Response",
                ";[years];[points]"
            })
    void furtherHeaderRowsAreKeptApart(String rows) throws IOException {
        for (Table table : List.of(read(HEADER + rows + "/" + DATA), asWorkbook(HEADER + rows + "/" + DATA))) {
            isTheData(table, "further headings, and not as data: line 2");
            assertThat(table.headingsOf(1)).startsWith("age", rows.split(";", -1)[1]);
        }
    }

    @Test
    void aHeadingThatSpansColumnsLeavesThemToTheRowBelow() {
        assertThat(read("code;How do you feel?;/Your code;Fatigue at present;Headache at present/P1;1;2/")
                        .header()
                        .cells())
                .containsExactly("code", "How do you feel?", "Headache at present");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pilot;absent;absent",
                "P0;did not come;will come later",
                "pilot;did not come;",
                "P0;;",
                "Max;40;2",
                "Anna Berg;;"
            })
    void aRowThatCouldBeAParticipantsStaysAtEitherEnd(String row) {
        String code = row.substring(0, row.indexOf(';'));
        assertThat(column(read(HEADER + row + "/" + DATA), 0)).startsWith(code).hasSize(4);
        assertThat(column(read(HEADER + DATA + row), 0)).endsWith(code).hasSize(4);
    }

    @Test
    void namesAndAnswersInWordsAreNoSummariesOrHeadings() {
        assertThat(column(read("code;a;b/Ann;4;2/Ben;3;3/Max;5;1/Min;3;3"), 0))
                .containsExactly("Ann", "Ben", "Max", "Min");
        assertThat(column(read("code;a;b/F;4;2/F;3;3/M;4;2"), 0)).containsExactly("F", "F", "M");
        assertThat(column(read("code;a;b/Ann;4;2/Ben;3;3/Max;4;3/Min;3;2"), 0)).containsExactly("Ann", "Ben");
        assertThat(column(read("code;a;b;c;d;e/Ann;ja;gar nicht so;ja;nein;nein/Ben;1;2;3;4;5"), 0))
                .containsExactly("Ann", "Ben");
    }

    @Test
    void aRowOfMeansNeedsNoLabelAndNoCodesAbove() {
        assertThat(read("seated;standing/10;20/12;22/14;27/11;21//11.75;22.5").rows())
                .hasSize(4);
        assertThat(read("seated;standing/10;20/12;22/14;27//11.75;22.5").rows()).hasSize(4);
        assertThat(read("seated;standing/10;20/14;24/12;22").rows()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {";25;5", "P4 (no show)", "Pilot person 4", "/f;2/m;1", "/Waiting list/code;age;score/P9;30;1"})
    void whatMayBeAParticipantOrNotIsRefused(String rows) {
        assertThatThrownBy(() -> read(HEADER + DATA + rows))
                .hasMessageContainingAll(rows.startsWith("/") ? "line 6" : "line 5", "delete");
    }

    @Test
    void questionsAndLevelsAreNeitherHeadingsNorSummaries() {
        assertThat(read("code;text;Text 2/a;How do you feel?;Wie geht es dir?/b1;It was fun.;Es war schön.")
                        .rows())
                .hasSize(2);
        assertThat(read("score;code;value/nausea;1;3/nausea;2;4/total;1;7/total;2;9")
                        .rows())
                .hasSize(4);
        assertThat(read("code;cart;swing/P1;cart;swing/P2;;").rows()).hasSize(2);
        assertThat(read("code;age/Ann;20//Ben;30//Max;25").rows()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"code\" \"age\" \"score\"/\"1\" \"P1\" 24 3/\"2\" \"P2\" 31 4/\"7\" \"P3\" 27 4",
                "code\tage\tscore\t/1\tP1\t24\t3\t/2\tP2\t31\t4\t/3\tP3\t27\t4\t",
                "code age score/1 P1 24 3/2 P2 31 4/3 P3 27 4",
                "code,age,score/3,P1,24,3/1,P2,31,4/2,P3,27,4",
                "\"\",\"code\",\"age\",\"score\"/\"1\",\"P1\",24,3/\"2\",\"P2\",31,4/\"3\",\"P3\",27,4"
            })
    void rowNumbersFromRArePassedOver(String text) {
        isTheData(read(text), "row name");
    }

    @Test
    void rowNamesAreKeptWhereTheyMayBeCodesAndNotGuessedWhereACellMayHaveSplit() throws IOException {
        isTheData(asWorkbook(HEADER + "1;P1;24;3/2;P2;31;4/3;P3;27;4"), "row name");
        assertThat(column(read("\"age\";\"score\"/\"ann\";24;3/\"ben\";31;4"), 0))
                .containsExactly("ann", "ben");
        assertThatThrownBy(() -> read("code,posture,time/1,seated,55,4/2,standing,59,2"))
                .hasMessageContainingAll("row name from R", "in quotes");
        assertThatThrownBy(() -> read("code,time/P1,55,4/P2,59,2")).hasMessageContaining("line 2: has 3 cells");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mittelwert;27,3;3,7",
                "M;27.3;3.7/SD;3.5;0.6",
                "/Keskiarvo;27.33;3.67/Hajonta;3.51;0.58",
                ";27.3;3.7",
                "typed in from paper",
                "n = 3;27;4/Total;82;11",
                "Ø;27;4",
                "Max;31;4/Min;24;3",
                "Hajonta;3.51;0.58",
                "/P2 felt sick",
                "/Total;82;11/* without pilots"
            })
    void summariesAndRemarksBelowArePassedOver(String rows) throws IOException {
        isTheData(read(HEADER + DATA + rows), "below the table");
        isTheData(asWorkbook(HEADER + DATA + rows), "below the table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"P2;31;4;;mean;3.7", "P2;31;4;headset slipped", "P2;31;4;;code;4/;;;;age;27"})
    void cellsBesideArePassedOver(String row) throws IOException {
        String text = HEADER + DATA.replace("P2;31;4", row);
        isTheData(read(text), "beside the table have no heading, and were passed over: line 3");
        isTheData(asWorkbook(text), "beside the table");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,name,age/P1,Ott,24/P2,Berg, A.,31",
                "code,name,age,,/P1,Ott,24,,/P2,Berg, A.,31,,",
                "code,name,age,/P1,Ott,24,/P2,Berg, A.,31",
                "code,name,room/P1,Ott,/P2,Berg, A.,",
                "code,time/P1,55/P2,59,2",
                "code,said,a,b/P1,ok,,x/P2,ok, dizzy, tired,,x"
            })
    void aShiftedRowIsRefused(String text) {
        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("line 3: has", "in quotes");
    }

    @Test
    void underALoneHeadingEachLineIsOneCell() {
        assertThat(column(
                        read("code/I felt sick, a bit./\"Real\" is the word; is it?/\"Quoted,/in \"\"full\"\"\"/A,"),
                        0))
                .containsExactly("I felt sick, a bit.", "\"Real\" is the word; is it?", "Quoted,\nin \"full\"", "A");
    }

    @Test
    void tooManyColumnsAreToldTheLimit() throws IOException {
        for (int more : List.of(501, 20_000)) {
            assertThatThrownBy(() -> read("code" + ";x".repeat(more) + "/P1"))
                    .hasMessageContaining("limit of 500 columns");
        }
        assertThatThrownBy(() -> asWorkbook("code" + ";x".repeat(501) + "/P1"))
                .hasMessageContaining("limit of 500 columns");
        assertThat(read("code;x" + ";".repeat(1000) + "/P1;2").rows()).hasSize(1);
    }
}
