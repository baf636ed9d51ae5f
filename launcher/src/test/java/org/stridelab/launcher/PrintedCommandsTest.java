package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.util.HtmlUtils;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.server.Api;
import org.stridelab.server.RandomStudy;
import org.stridelab.server.SharedServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs each command that the results of a random study print, on the download, and compares its tests with the page's. */
@ExtendWith(SharedServer.class)
class PrintedCommandsTest {
    private static final Pattern SECTION = Pattern.compile("(?s)<article .*?</article>");
    private static final Pattern COMMAND = Pattern.compile("<pre>stridelab (analyze .*?)</pre>");
    private static final Pattern SENTENCE =
            Pattern.compile("(?s)<strong>(?:By means|By ranks)</strong>.*?<p>(.*?)</p>");
    private static final Pattern ORDER = Pattern.compile("(?s)<strong>Order check</strong>.*?<p>(.*?)</p>");
    private static final Pattern P = Pattern.compile("\\bp (?:= )?([<>]? ?\\d?\\.\\d{3,})");
    private static final Pattern N = Pattern.compile("95% confidence interval\\. N = (\\d+)");

    @TempDir
    private Path folder;

    /** With seed 27 a p lies exactly between two roundings, and with 34 the normal scores lack sphericity. */
    static IntStream seeds() {
        return IntStream.concat(IntStream.rangeClosed(1, Integer.getInteger("studies", 1)), IntStream.of(27, 34))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachGivesThePagesP(int seed, Api api) throws IOException {
        String study = RandomStudy.varied(api, new Random(7919L * seed)).id;
        for (String table : List.of("trials", "scores", "responses")) {
            Files.write(folder.resolve(study + "-real-" + table + ".csv"), api.export(study, table, "real"));
        }
        int compared = 0;
        for (String scope : List.of("", "&version=1")) {
            String report = api.get("/studies/" + study + "/report.html?cohort=real" + scope)
                    .expect(200)
                    .text();

            for (String section :
                    SECTION.matcher(report).results().map(MatchResult::group).toList()) {
                for (String command : all(COMMAND, section)) {
                    compared += compare(HtmlUtils.htmlUnescape(command), section);
                }
            }
        }
        assertThat(compared).isGreaterThan(10);
    }

    /** Returns how many p values the section's sentences have. */
    private int compare(String command, String section) {
        List<Object> words = new ArrayList<>(List.of(command.split(" ")));
        words.set(1, folder.resolve(words.get(1).toString()));
        String text = Run.of(words.toArray()).succeeded().out();
        List<String> ofOrder = pValues(ORDER, section);
        assertThat(ofOrder).as(() -> command + all(ORDER, section) + text).isSubsetOf(pValuesIn(text));
        words.addAll(List.of("--format", "json"));
        JsonNode found =
                JsonMapper.shared().readTree(Run.of(words.toArray()).succeeded().out());
        List<String> onPage = pValues(SENTENCE, section);
        assertThat(all(N, section))
                .as(command)
                .containsExactly(found.get("participants").asString());
        // The p values in its caveats are among what the command says in words.
        assertThat(onPage)
                .as(command)
                .isSubsetOf(
                        Stream.concat(pValues(found), pValuesIn(text).stream()).toList());
        return onPage.size();
    }

    private static List<String> pValues(Pattern sentences, String section) {
        return pValuesIn(
                HtmlUtils.htmlUnescape(String.join(" ", all(sentences, section)).replaceAll("<[^>]*>", "")));
    }

    private static List<String> pValuesIn(String text) {
        return all(P, text.replaceAll("\\s+", " ")).stream()
                .map(p -> p.replace(" ", ""))
                .toList();
    }

    /** Of the tests of effects, as a paper would print them. */
    private static Stream<String> pValues(JsonNode node) {
        return node.isArray()
                ? node.valueStream().flatMap(PrintedCommandsTest::pValues)
                : node.propertyStream()
                        .filter(field -> !field.getKey().matches("shapiro.*"))
                        .flatMap(field ->
                                field.getValue().isNumber() && field.getKey().matches("p|pHolm|ggP")
                                        ? Stream.of(Apa.pValue(field.getValue().asDouble())
                                                .replace(" ", ""))
                                        : pValues(field.getValue()));
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).toList();
    }
}
