package org.stridelab.analysis.longtable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.files.BadInputException;
import tools.jackson.databind.json.JsonMapper;

class LongTableTest {
    private static final String PLAIN = """
            participant,speed,value
            P1,slow,1061.5
            P1,fast,1050.25
            P2,slow,70
            P2,fast,-5.125
            P3,slow,66.75
            P3,fast,61
            """;
    private static final String EXPORT = """
            study,protocol_version,cohort,participant,session,position,condition,speed,trial,attempt,practice,status,counted,input_source,value
            s,1,simulated,S1,1,1,slow,slow,1,1,true,complete,false,simulated,900
            s,1,simulated,S1,1,1,slow,slow,2,1,false,complete,true,simulated,60
            s,1,simulated,S1,1,2,fast,fast,3,1,false,complete,false,simulated,500
            s,1,simulated,S1,1,2,fast,fast,3,2,false,complete,true,simulated,50
            s,1,simulated,S2,1,1,fast,fast,1,1,false,complete,true,simulated,54
            s,1,simulated,S2,1,2,slow,slow,2,1,false,complete,true,simulated,62
            s,2,simulated,S3,1,1,slow,slow,1,1,false,complete,TRUE,desktop,70
            s,2,simulated,S3,1,2,fast,fast,2,1,false,complete,TRUE,desktop,55
            s,2,simulated,S4,1,1,fast,fast,1,1,false,timed-out,false,simulated,
            s,2,simulated,S4,1,2,slow,slow,2,1,false,complete,true,simulated,99
            s,2,simulated,S5,1,1,slow,slow,1,1,false,complete,false,simulated,10
            """;

    private static Request bySpeed(Map<String, List<String>> where, Optional<Character> mark) {
        return new Request("participant", "value", List.of(), List.of("speed"), where, mark, List.of());
    }

    private static TableAnalysis analyse(String text, Request request) {
        return LongTable.analyse("data.csv", text.getBytes(StandardCharsets.UTF_8), request);
    }

    private static TableAnalysis analyse(String text) {
        return analyse(text, bySpeed(Map.of(), Optional.empty()));
    }

    private static void isRefused(String text, String... words) {
        assertThatThrownBy(() -> analyse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
    }

    private static List<Double> means(TableAnalysis findings) {
        return findings.analysis().cells().stream()
                .map(cell -> cell.summary().mean())
                .toList();
    }

    @Test
    void participantsOfDifferentStudiesAreDifferentPeopleButThoseOfOtherGroupsAreNot() {
        String text =
                "study,participant,value\nski,P01,81\nski,P02,95\nski,P03,88\njet,P01,47\njet,P02,52\njet,P03,45\n";
        TableAnalysis findings = analyse(text, between("study"));
        assertThat(means(findings)).containsExactly(88.0, 48.0);
        assertThat(findings.analysis().participants()).isEqualTo(6);
        assertThat(findings.text()).contains("different people");
        assertThatThrownBy(() -> analyse(text.replace("study", "group"), between("group")))
                .hasMessageContaining("name the factor with --within");
        assertThatThrownBy(() ->
                        analyse("study,sex,participant,value\na,f,P1,1\na,m,P1,2\nb,f,P1,3\n", between("study", "sex")))
                .hasMessageContaining("\"P1 (a)\" has \"m\" here");
    }

    private static Request between(String... factors) {
        return new Request("participant", "value", List.of(factors), List.of(), Map.of(), Optional.empty(), List.of());
    }

    @Test
    void aLevelThatIsSpeltInTwoWaysIsRefusedAndNotTakenForAnother() {
        for (String other : List.of("Lénto", "lénto.", "ｌénto")) {
            isRefused(PLAIN.replace("slow", "lénto").replace("P2,lénto", "P2," + other), "line 4", "write them alike");
        }
        assertThat(means(analyse(PLAIN.replace("P2,slow", "P2,le\u0301nto").replace("slow", "lénto"))))
                .isEqualTo(means(analyse(PLAIN)));
    }

    @Test
    void aFileMeansTheSameHoweverItWasSaved() {
        String german = PLAIN.replace(',', ';').replace('.', ',');
        String expected = analyse(PLAIN).json();
        assertThat(List.of(
                        german,
                        "Times by participant\n\n" + german.replace("\n", ";;\r\n"),
                        german.replace("1061", "1.061").replace("1050", "1\u202F050"),
                        PLAIN.replace("1061.5", "\"1,061.5\"").replace("-", "\u2212"),
                        PLAIN.replace(",", " \t ").replace("value", "Value")))
                .allSatisfy(text -> assertThat(analyse(text).json()).isEqualTo(expected));
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            assertThat(LongTable.analyse(
                                    "data.csv",
                                    ("\uFEFF" + german).getBytes(charset),
                                    bySpeed(Map.of(), Optional.empty()))
                            .json())
                    .isEqualTo(expected);
        }
    }

    @Test
    void aNumberThatCanBeReadInTwoWaysIsNotGuessed() {
        String open = "participant;speed;value\nP1;slow;1,250\nP1;fast;987\n";
        isRefused(open, "line 2, column value", "\"1,250\"", "--decimal");
        isRefused(open.replace(',', '.'), "line 2, column value", "\"1.250\"", "--decimal");
        assertThat(means(analyse(open, bySpeed(Map.of(), Optional.of(','))))).containsExactly(1.25, 987.0);
        assertThat(means(analyse(open, bySpeed(Map.of(), Optional.of('.'))))).containsExactly(1250.0, 987.0);
        assertThat(means(analyse(open.replace("987", "0,987")))).containsExactly(1.25, 0.987);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NA", "#N/A", "NaN", "."})
    void aMissingValueLeavesItsParticipantOutByName(String missing) {
        TableAnalysis findings = analyse(PLAIN.replace("-5.125", missing));
        assertThat(means(findings)).containsExactly(564.125, 555.625);
        assertThat(findings.text())
                .contains(
                        "6 rows; 2 participants analysed, 1 left out", "Left out, with no value for speed = fast: P2.");
    }

    @Test
    void whatCannotBeAnalysedIsRefusedWithItsPlace() {
        isRefused(PLAIN.replace("70", "70 s"), "data.csv: line 4, column value: \"70 s\" is not a number");
        isRefused(PLAIN.replace("70", "1e300"), "line 4", "limit of 1e50");
        isRefused(
                PLAIN.replace("participant", "subject"),
                "no column \"participant\"; give --participant one of \"subject\"");
        isRefused(PLAIN.replace("P2,fast", ",fast"), "line 5, column participant: is empty");
        isRefused(PLAIN + "P4,,380\n", "line 8, column speed: is empty");
        isRefused(PLAIN.replace("P2,fast", "P2,Fast"), "line 5", "\"Fast\" differs from \"fast\" on line 3");
        isRefused("participant,speed,value\nP1,slow,1\nP2,fast,2\n", "column speed", "--between");
        isRefused("participant,speed,value\n", "no rows below the header");
        isRefused(
                IntStream.range(0, 65).mapToObj(i -> "P1,s" + i + ",1\n").collect(Collectors.joining("", PLAIN, "")),
                "column speed",
                "at most 64 levels");
        assertThatThrownBy(() -> analyse(
                        PLAIN,
                        new Request(
                                "participant",
                                "value",
                                List.of("speed"),
                                List.of(),
                                Map.of(),
                                Optional.empty(),
                                List.of())))
                .hasMessageContainingAll("line 3, column speed", "\"P1\" has \"fast\" here but \"slow\" on line 2");
        assertThatThrownBy(() -> analyse(
                        PLAIN,
                        new Request(
                                "participant",
                                "value",
                                List.of("speed"),
                                List.of("Speed"),
                                Map.of(),
                                Optional.empty(),
                                List.of())))
                .hasMessageContaining("named by --between and again by --within");
        assertThatThrownBy(() -> analyse(PLAIN, bySpeed(Map.of("participant", List.of("P9")), Optional.empty())))
                .hasMessageContainingAll("no row has \"P9\"", "\"P3\"");
    }

    @Test
    void aCodeForMissingValuesIsPointedOut() {
        assertThat(analyse(PLAIN.replace("70", "-99")).notes())
                .anyMatch(note -> note.startsWith("The value -99 was analysed as a number"));
        assertThat(analyse(PLAIN.replace("70", "999")).notes()).isEmpty();
    }

    @Test
    void anExportIsAnalysedByItsCountedRowsAndSaysWhatItPools() {
        TableAnalysis findings = analyse(EXPORT);
        assertThat(means(findings)).containsExactly(64.0, 53.0);
        assertThat(findings.text())
                .contains(
                        "SIMULATED DATA",
                        "Repeated-measures ANOVA, type III (n = 3) [simulated]",
                        "only counted rows that are not practice are used: 7 of 11",
                        "status timed-out that do not count, by condition: fast (1 row)",
                        "Left out, with no value for speed = fast: S4.",
                        "Left out, with no counted value: S5.",
                        "protocol_version are pooled: 1 (4 rows), 2 (3 rows)",
                        "input_source are pooled: desktop (2 rows), simulated (5 rows)",
                        "position in the order had no significant effect, F(1, 1)");
        assertThat(JsonMapper.shared()
                        .readTree(findings.json())
                        .path("simulated")
                        .asBoolean())
                .isTrue();
        assertThat(analyse(EXPORT.replace("simulated,S", "real,S").replace("simulated", "headset"))
                        .text())
                .doesNotContainIgnoringCase("simulated");
    }

    @Test
    void rowsAreSelectedBeforeAnythingElse() {
        TableAnalysis first = analyse(EXPORT, bySpeed(Map.of("protocol_version", List.of("1")), Optional.empty()));
        assertThat(means(first)).containsExactly(61.0, 52.0);
        assertThat(first.text()).contains("nobody left out").doesNotContain("pooled");
        assertThat(means(analyse(EXPORT, bySpeed(Map.of("participant", List.of("S2", "S3")), Optional.empty()))))
                .containsExactly(54.5, 66.0);
        assertThat(means(analyse(EXPORT, bySpeed(Map.of("practice", List.of("true")), Optional.empty()))))
                .containsExactly(900.0);
    }

    @Test
    void differentScoresOrCohortsAreNeverAveraged() {
        isRefused(EXPORT.replace("simulated,S3", "real,S3"), "column cohort", "--where cohort=");
        isRefused(EXPORT.replace("attempt", "score"), "column score", "--where score=1");
    }
}
