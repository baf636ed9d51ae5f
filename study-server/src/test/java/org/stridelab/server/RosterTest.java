package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class RosterTest {
    private static final String OWN = """
            Participant ID,Treatment1,Treatment2,Mood
            007,00,03,Sehr müde
            1E5X,30,00,Very unlikely
            00,03,33,
            """;

    private final Api api;
    private final String study;
    private final Desk desk;

    RosterTest(Api api) {
        this.api = api;
        study = api.createStudy(Api.conditions(2));
        desk = new Desk(api, study);
    }

    @Test
    void aRosterImportsWithEveryCellIntactHoweverItWasSaved() throws IOException {
        importsIntact(OWN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cafe_treatment_order.csv", "queue_treatment_responses.csv"})
    void soDoTheRealRosters(String name) throws IOException {
        Path file = Path.of("../../shared/data/rosters", name);
        assumeTrue(Files.exists(file), "the real rosters are not beside this checkout");
        importsIntact(Files.readString(file));
    }

    @Test
    void aPreviewStoresNothingAndItsChoicesAreFollowed(StudyServer server) {
        byte[] file = utf8("ID;Code;Vorname;Seat;Shoe;Order\n1;A7;Zdenka;row 4;38;ab\n2;B8;Yusuf;row 5;44;ba\n");
        send("/roster/preview", file)
                .expect(200, "Several columns could hold the codes: \"Code\", \"ID\". They are read from \"Code\"")
                .expect(200, "not used to set anybody's order or group: \"Order\"", "Zdenka", "Import 2 participants");
        assertThat(api.rows(study, "participants", "real")).isEmpty();
        assertThat(ErasureTest.tablesHolding(server, "Zdenka")).isEmpty();

        send("/roster", file, "codeColumn", "0", "use", "EXPORTED,LEFT_OUT,CONTACT,CONTACT,EXPORTED,LEFT_OUT")
                .expect(200, "Added 2", "Columns in the downloads: Shoe.", "contact details: Vorname, Seat.");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "participant", "Shoe"))
                .containsExactly("1 38", "2 44");
        assertThat(desk.text("/participant?code=1")).contains("Zdenka", "row 4").doesNotContain("A7");
        assertThat(ErasureTest.tablesHolding(server, "Zdenka")).containsExactly("participant_contact");
    }

    @Test
    void whatSinglesAPersonOutIsPrivateAndAnyColumnCanBeMadeSoLater() {
        api.send(
                        "POST",
                        "/studies/" + study + "/participants",
                        Api.json(
                                "code,Geburtsdatum,Matrikelnummer,Date of birth,Student ID,Birth year,Locker\nP1,1.2.1999,123,1999-02-01,s77,1999,L-42"))
                .expect(201);
        assertThat(api.rows(study, "participants", "real").get(0))
                .containsKeys("Birth year", "Locker")
                .doesNotContainKeys("Geburtsdatum", "Matrikelnummer", "Date of birth", "Student ID");

        desk.post("/participants/private-columns", "column", "Locker").expect(200, "is now a contact detail");
        assertThat(api.rows(study, "participants", "real").get(0))
                .containsKey("Birth year")
                .doesNotContainKey("Locker");
        assertThat(desk.text("/participant?code=P1")).contains("L-42", "s77");
        desk.post("/participants/private-columns", "column", "Locker").expect(404);
    }

    @Test
    void eachPrivateColumnIsExplainedAndOneClickExportsIt() {
        byte[] file = utf8("code,Daytime phone,Q4,Location,Age\nP1,ask,+49 151 2345678,Lab 2,24\nP2,,,Lab 1,31");
        String[] notes = {
            "\"Daytime phone\" is kept private, because its heading suggests phone numbers.",
            "\"Q4\" is kept private, because its values look like phone numbers.",
            "\"Location\" is kept private, because its heading suggests addresses or places.",
            "Exported, and so in the downloads for analysis: \"Age\"."
        };
        send("/roster/preview", file).expect(200, notes);
        assertThat(post(file).expect(201).json().get("notes").values())
                .extracting(JsonNode::asString)
                .containsExactly(notes);

        desk.post("/participants/exported-columns", "column", "Location")
                .expect(200, "Location Exported Make it private");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "Age", "Location"))
                .containsExactly("24 Lab 2", "31 Lab 1");
        desk.post("/participants/exported-columns", "column", "Location").expect(404);

        assertThat(post(utf8("code,q4,Location\nP3,ask,Lab 3")).expect(201).text())
                .contains("private in this study already");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "Location"))
                .containsExactly("Lab 2", "Lab 1", "Lab 3");
    }

    @Test
    void whereNoHeadingNamesTheCodesTheResearcherIsAsked() {
        byte[] file = utf8("Frühjahr\nAlter;Kennung\n31;X1\n");
        send("/roster/preview", file)
                .expect(200, "Choose the column that holds the codes", "Line 2 is read as the header");
        send("/roster", file).expect(400, "Nobody was added");
        post(file)
                .expectRefusal(
                        400,
                        "no header row with a column \"code\"; the columns that could hold the codes are \"Kennung\"");
        send("/roster", file, "codeColumn", "1").expect(200, "Added 1", "X1");
    }

    @Test
    void everyProblemIsNamedByItsRowAndNobodyIsAddedUntilNoneIsLeft() {
        byte[] file = utf8("code,age,age\nA,1\n,2\na,3\nB,4,5,6\n"
                + IntStream.range(0, 150).mapToObj(i -> "N" + i + "\n").collect(Collectors.joining())
                + "Total,9\nZ,1\n");
        String[] problems = {
            "Line 3: the code is missing",
            "Line 4: \"a\" cannot be told from \"A\" on line 2",
            "Line 5: has 4 cells",
            "Line 156: \"Total\" looks like a summary row",
            "156 Total 9"
        };
        send("/roster/preview", file).expect(200, problems);
        send("/roster", file).expect(400, problems);
        assertThat(api.rows(study, "participants", "real")).isEmpty();
    }

    @Test
    void aCodeThatWasTakenAfterThePreviewStopsTheImport() {
        byte[] file = utf8("code\nA\nB\n");
        send("/roster/preview", file).expect(200, "Import 2 participants");
        api.enrol(study, "pilot", "b").expect(201);
        send("/roster", file).expect(400, "Line 3: \"B\" cannot be told from \"b\"");
        assertThat(api.rows(study, "participants", "real")).isEmpty();
    }

    @Test
    void aCodeThatASpreadsheetChangedIsFlaggedUnlessItIsMeantSo() throws IOException {
        List<String> changed = List.of("1.23E+05", "1,23E+05", "01-Mar", "Sep-02", "01. Mrz", "3/1/2027", "#N/A");
        byte[] file = utf8("code;x\n" + String.join("\n", changed) + "\n123E3\nMAR01\n1-2\n=\"007\"");
        JsonNode problems = post(file).expect(400).json();
        assertThat(problems.get("detail").asString())
                .contains(
                        "has 7 problems",
                        "line 2: \"1.23E+05\" looks like a code that a spreadsheet turned into a number")
                .contains("line 4: \"01-Mar\" looks like a code that a spreadsheet turned into a date");
        // The built-in formats 11 and 16, which Excel applies when 123E3 and 1-Mar are typed.
        post(MadeUpWorkbook.of(new MadeUpWorkbook.Sheet(
                        "S", false, List.of(List.of("code"), List.of("11:123000"), List.of("16:46447")))))
                .expectRefusal(400, "line 3: \"2027-03-01\" looks like a code that a spreadsheet turned into a date");
        send("/roster", file, "codesAsTheyAre", "true").expect(200, "Added 11");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "participant"))
                .startsWith("1.23E+05")
                .endsWith("123E3", "MAR01", "1-2", "007");
    }

    @Test
    void ofSeveralSheetsOneIsReadAndTheResearcherIsToldWhich() throws IOException {
        byte[] file = MadeUpWorkbook.of(
                new MadeUpWorkbook.Sheet("Spring", false, List.of(List.of("code", "age"), List.of("S1", "20"))),
                new MadeUpWorkbook.Sheet("Autumn", false, List.of(List.of("Name", "code"), List.of("Ines", "A1"))));
        assertThat(post(file).expect(201).json().get("notes").toString()).contains("Only \\\"Spring\\\" is read");
        String[] stale = {"sheet", "Autumn", "shownSheet", "Spring", "codeColumn", "0", "use", "EXPORTED,EXPORTED"};
        send("/roster", file, stale).expect(400, "Nobody was added yet", "Only \"Autumn\" is read");
        send("/roster", file, "sheet", "Autumn", "shownSheet", "Autumn").expect(200, "A1", "contact details: Name");
    }

    @Test
    void aTitleThatPassesForTheHeaderIsNoticed() {
        post(utf8("Subject:,VR study\ncode,age\nA,31\n")).expectRefusal(400, "line 2: \"code\" looks like a heading");
        post(utf8("PID,Q2\nType your code,Gender\nANMA,f\n")).expectRefusal(400, "looks like a heading");
    }

    @Test
    void whatIsNoRosterIsRefusedBesideTheField() {
        send("/roster/preview", new byte[0]).expect(400, "The file is empty");
        send("/roster/preview", utf8("PK\3\4 broken")).expect(400, "not a readable xlsx");
        send("/roster/preview", utf8("code\n")).expect(400, "no participants in it");
        desk.post("/roster", "cohort", "real", "file", "%%%").expect(400, "damaged");
        send("/roster/preview", utf8("code\nA"), "codeColumn", "x").expect(400);
        send("/roster/preview", utf8("code\nA"), "codeColumn", "99", "use", "CONTACT,CONTACT")
                .expect(200, "Import 1");
    }

    @Test
    void aSurveysRunningIdIsNotTakenForTheCodesThatPeopleTyped() throws IOException {
        byte[] file = example("code-column");
        post(file).expectRefusal(400, "could hold the codes are \"id\", \"UserID\"");
        send("/roster/preview", file).expect(200, "Choose the column that holds the codes", "\"id\", \"UserID\"");
        send("/roster", file).expect(400, "Nobody was added");
        api.send("POST", "/studies/" + study + "/participants?codeColumn=UserID", file)
                .expect(201);
        assertThat(exported("participant", "Age")).containsExactly("TX41 22", "MB07 35", "RL92 29", "HS15 41");

        byte[] german = utf8("Age;G01Q01;ID\n20;ab12;1\n30;cd34;2\n");
        post(german).expectRefusal(400, "\"ID\", \"G01Q01\"");
        api.send("POST", "/studies/" + study + "/participants?codeColumn=9", german)
                .expectRefusal(400, "no column");
        send("/roster", german, "codeColumn", "1").expect(200, "Added 2", "ab12");
        post(utf8("id,Versuchspersonennummer\n3,101\n4,102")).expectRefusal(400, "\"id\", \"Versuchspersonennummer\"");
        post(utf8("id,submitdate,lastpage,Losung\n3,2026-01-01,2,ANBE\n4,2026-01-02,2,KLMU"))
                .expectRefusal(400, "\"id\", \"Losung\"");
        post(utf8("id,Age,headset\n7,20,Quest2\n8,30,Pico4")).expect(201);
    }

    @Test
    void aSurveysFurtherHeaderRowsAreNobodyAndTellWhatIsPrivate() throws IOException {
        assertThat(post(example("extra-header-rows")).expect(201).text()).contains("line 2, line 3");
        assertThat(exported("participant", "Q2", "Q3"))
                .containsExactly("K41 24 Never", "K17 31 Weekly", "K88 27 Monthly", "K05 45 Daily");

        byte[] workbook = MadeUpWorkbook.of(new MadeUpWorkbook.Sheet(
                "S",
                false,
                List.of(
                        List.of("Q7", "Subject", "Q2"),
                        List.of("What is your student ID?", "Type your code", "Wie alt sind Sie?"),
                        List.of("48213", "S1", "20"),
                        List.of("", "Mean", "20"))));
        send("/roster/preview", workbook)
                .expect(200, "not as data: line 2", "\"Q7\" is kept private", "line 4 (\"Mean\")");
        send("/roster", workbook).expect(200, "Added 1");
    }

    @Test
    void whatASurveyToolRecordsOfAPersonIsInNoDownload() throws IOException {
        post(example("identifying-columns")).expect(201);
        post(utf8("ipaddr;Breitengrad;Längengrad;Q2;code\n2001:db8::7;48,1374;11,5755;Daily;B1\n"))
                .expect(201);
        assertThat(exported("participant", "Q2")).containsExactly("A11 Weekly", "A12 Never", "A13 Monthly", "B1 Daily");
        assertThat(api.rows(study, "participants", "real").toString())
                .doesNotContain("192.0.2", "example.org", "41.2731", "131.4418", "db8", "1374", "5755");
    }

    @Test
    void longRepeatedAndMissingHeadingsStopNoImport() throws IOException {
        assertThat(post(example("odd-columns")).expect(201).text()).contains("under other names", "Column 6");
        assertThat(api.rows(study, "participants", "real").get(0).values())
                .contains("G01", "Seldom", "racing", "rowing")
                .doesNotContain("seen");

        String question = "How often ".repeat(30);
        byte[] file = utf8(question + "a\t\tcode\t" + question + "b\nNever\tleft\tH1\tDaily\n");
        send("/roster", file, "use", "EXPORTED,EXPORTED,EXPORTED,EXPORTED").expect(200, "Added 1");
        assertThat(api.rows(study, "participants", "real").get(3))
                .containsEntry("Column 2", "left")
                .containsValues("Never", "Daily");
        post(utf8("code\nH2,24")).expectRefusal(400, "one code on each line");
    }

    private List<String> exported(String... columns) {
        return Api.columns(api.rows(study, "participants", "real"), columns);
    }

    private static byte[] example(String kind) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/rosters", kind + ".csv"));
    }

    private void importsIntact(String clean) throws IOException {
        List<List<String>> rows =
                clean.lines().map(line -> List.of(line.split(",", -1))).toList();
        String[] columns = Stream.concat(
                        Stream.of("participant"), rows.get(0).stream().skip(1))
                .toArray(String[]::new);
        for (Map.Entry<String, byte[]> variant : variants(rows).entrySet()) {
            String fresh = api.createStudy(Api.conditions(2));
            api.send("POST", "/studies/" + fresh + "/participants", variant.getValue())
                    .expect(201);
            assertThat(api.rows(fresh, "participants", "real"))
                    .as(variant.getKey())
                    .extracting(row -> Stream.of(columns).map(row::get).toList())
                    .isEqualTo(rows.subList(1, rows.size()));
        }
        send("/roster/preview", utf8(clean))
                .expect(200, String.join(" ", rows.get(1)), "not used to set anybody's order");
        send("/roster", utf8(clean)).expect(200, "Added " + (rows.size() - 1));
    }

    private static Map<String, byte[]> variants(List<List<String>> rows) throws IOException {
        String gaps = ";".repeat(rows.get(0).size() - 1) + "\r\n";
        List<List<String>> numbers = rows.stream()
                .map(row -> row.stream()
                        .map(cell ->
                                cell.matches("\\d{1,3}") ? (163 + cell.length()) + ":" + Integer.parseInt(cell) : cell)
                        .toList())
                .toList();
        return Map.of(
                "as it is", utf8(text(rows, ",", "\n")),
                "byte-order mark", utf8("\uFEFF" + text(rows, ",", "\r\n")),
                "Windows-1252", text(rows, ";", "\r\n").getBytes(Charset.forName("windows-1252")),
                "UTF-16", text(rows, "\t", "\r\n").getBytes(Charset.forName("x-UTF-16LE-BOM")),
                "sep=;", utf8("sep=;\r\n" + text(rows, ";", "\r\n")),
                "title and empty rows", utf8("Roster, spring" + gaps + gaps + text(rows, ";", "\r\n" + gaps)),
                "xlsx", MadeUpWorkbook.of(new MadeUpWorkbook.Sheet("Roster", false, rows)),
                "xlsx with padded numbers, behind a hidden sheet and notes",
                        MadeUpWorkbook.of(
                                new MadeUpWorkbook.Sheet("Old", true, List.of(List.of("code"), List.of("OLD1"))),
                                new MadeUpWorkbook.Sheet("Notes", false, List.of(List.of("Bring water"))),
                                new MadeUpWorkbook.Sheet("Roster", false, numbers)));
    }

    private static String text(List<List<String>> rows, String separator, String lineEnd) {
        return rows.stream().map(row -> String.join(separator, row) + lineEnd).collect(Collectors.joining());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private Api.Reply post(byte[] file) {
        return api.send("POST", "/studies/" + study + "/participants", file);
    }

    private Desk.Page send(String path, byte[] file, String... choices) {
        return desk.post(
                path,
                Stream.concat(
                                Stream.of(
                                        "cohort",
                                        "real",
                                        "file",
                                        Base64.getUrlEncoder().encodeToString(file)),
                                Stream.of(choices))
                        .toArray(String[]::new));
    }
}
