package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ThresholdsCommandTest {
    /** The answers are made up. The fits are R's, by glm(response ~ stimulus, binomial). */
    private static final Path REFERENCE = Path.of("../analysis/src/test/resources/thresholds");

    @TempDir
    Path folder;

    private static Run fit(Path file, String options) {
        return Run.of(Stream.concat(
                        Stream.of("thresholds", file, "--stimulus=stimulus", "--response=response"),
                        Stream.of(options.split(" ")).filter(option -> !option.isEmpty()))
                .toArray());
    }

    private static JsonNode json(Path file, String options) {
        return JsonMapper.shared()
                .readTree(fit(file, options + " --format=json").succeeded().out());
    }

    /** A quarter of the answers are 1 at {@code lower}, and three quarters at {@code lower} + 2. */
    private static String answers(String before, int lower, String zero, String one) {
        String low = before + lower + ",";
        String high = before + (lower + 2) + ",";
        return (low + zero + "\n").repeat(3) + low + one + "\n" + high + zero + "\n" + (high + one + "\n").repeat(3);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("answers.csv"), text);
    }

    @Test
    void theFitsAreThoseOfR() {
        JsonNode expected = JsonMapper.shared().readTree(REFERENCE.resolve("thresholds.expected.json"));
        JsonNode found = json(REFERENCE.resolve("thresholds.csv"), "");
        assertThat(found).hasSize(8);
        for (int person = 0; person < 8; person++) {
            assertThat(found.get(person).get("participant"))
                    .isEqualTo(expected.get(person).get("participant"));
            for (String key : List.of("pse", "lower", "upper", "slope")) {
                assertThat(found.get(person).get(key).asDouble())
                        .isCloseTo(expected.get(person).get(key).asDouble(), withinPercentage(1e-4));
            }
        }
        assertThat(found.findValues("outside")).hasToString("[[\"lower\"]]");
        assertThat(fit(REFERENCE.resolve("thresholds.csv"), "").succeeded().out())
                .containsPattern("P05 +110 +0.473\\* +0.861 +1.249 +2.83")
                .contains("* lies outside the tested range");
    }

    @Test
    void conditionsAndThePoolHaveTheirOwnFitsAndSeparatedAnswersHaveNone() throws IOException {
        Path file = file("id,hand,stimulus,response\n" + answers("P10,left,", 1, "less", "more")
                + answers("P10,right,", -7, "less", "More") + "P2,left,1,less\nP2,left,3,more\nP2,left,2,NA\n");
        String options = "--participant=id --condition=hand --one=more --pooled";
        JsonNode fits = json(file, options);
        assertThat(fits.valueStream().map(fit -> fit.get("participant") + " " + fit.at("/condition/hand")))
                .containsExactly(
                        "\"P2\" \"left\"", "\"P10\" \"left\"", "\"P10\" \"right\"", "null \"left\"", "null \"right\"");
        assertThat(fits.at("/0/pse").isNull()).isTrue();
        assertThat(fits.at("/0/noFit").asString()).contains("separated");
        assertThat(fits.at("/2/lower").asDouble()).isCloseTo(-7, within(1e-9));
        assertThat(fits.at("/3/slope").asDouble()).isCloseTo(Math.log(4), within(1e-9));
        assertThat(fit(file, options).succeeded().out())
                .contains("No fit exists for P2 in left, since the answers are separated", "are left out: 1.");
        assertThat(json(file, "--participant=none --one=more --where=hand=right")
                        .at("/0/pse")
                        .asDouble())
                .isCloseTo(-6, within(1e-9));
    }

    @Test
    void anExportIsFittedByConditionWithoutWhatDoesNotCount() throws IOException {
        Path file = file(
                "protocol_version,cohort,participant,condition,trial,practice,status,counted,input_source,task,stimulus,response\n"
                        + answers("1,simulated,S1,slow,1,false,complete,true,simulated,ask,", 1, "0", "1")
                        + answers("1,simulated,S1,fast,2,false,complete,true,simulated,ask,", 5, "0", "1")
                        + answers("1,simulated,S1,fast,3,true,complete,false,simulated,ask,", 9, "1", "0")
                        + "1,simulated,S1,fast,2,false,complete,true,simulated,reach,,\n");
        assertThat(fit(file, "").succeeded().out())
                .contains("SIMULATED DATA")
                .containsPattern("S1 +slow +8 +1.000 +2.000 +3.000")
                .containsPattern("S1 +fast +8 +5.000 +6.000 +7.000");
        assertThat(json(file, "--condition=none"))
                .singleElement()
                .satisfies(all -> assertThat(all.get("pse").asDouble()).isCloseTo(4, within(1e-9)));
    }

    @Test
    void whatCannotBeReadForCertainIsRefusedWithItsPlace() throws IOException {
        Path file = file("participant,stimulus,response\nA,1,0\nA,2,2\nA,big,1\n");
        fit(file, "").wasBadInput("line 3", "\"2\" is neither 0 nor 1", "line 4", "\"big\" is not a number");
        fit(file, "--one=2").wasBadInput("must have two answers");
        fit(file, "--condition=response").wasBadInput("--response and by another option");
        fit(file("who,gain,response\nA,1,0\n"), "").wasBadInput("give --participant one of", "give --stimulus one of");
    }
}
