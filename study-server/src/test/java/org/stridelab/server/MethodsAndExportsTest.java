package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.util.HtmlUtils;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;
import tools.jackson.databind.json.JsonMapper;

/** Runs random studies with all that can go wrong, and looks up each number of the Methods and the flow in the exports. */
@ExtendWith(SharedServer.class)
class MethodsAndExportsTest {
    private static final Map<String, String> ENDINGS = Map.of(
            "dropped-by-hand", "complete, but dropped by the experimenter",
            "passed-over-by-hand", "complete, but passed over by the experimenter for another attempt",
            "other-attempt", "complete, but run again at the experimenter's request",
            "timed-out", "timed out",
            "stopped sickness", "stopped for sickness");
    private static final Map<String, String> POINTS =
            Map.of("enrolled", "before starting", "started", "before finishing", "finished", "after finishing");

    private final Api api;
    private List<Map<String, String>> people;
    private List<Map<String, String>> trials;
    private Set<String> sample;
    private String report;

    MethodsAndExportsTest(Api api) {
        this.api = api;
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("studies", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyNumberAndSettingIsInTheExports(int seed) {
        RandomStudy study = new RandomStudy(api, new Random(31L * seed));
        people = api.rows(study.id, "participants", "real");
        trials = api.rows(study.id, "trials", "real");
        sample = trials.stream()
                .filter(row -> row.get("counted").equals("true"))
                .map(row -> row.get("participant"))
                .collect(Collectors.toSet());
        report = api.get("/studies/" + study.id + "/report.html?cohort=real")
                .expect(200)
                .text();
        List<Map<String, String>> exclusions = api.rows(study.id, "exclusions", "real");

        // The exports say what was done.
        assertThat(Api.columns(people, "participant", "reached", "replaces"))
                .containsExactlyElementsOf(study.standings());
        assertThat(Api.columns(
                        where(
                                exclusions,
                                row -> row.get("cause").endsWith("by-hand")
                                        || row.get("cause").equals("other-attempt")),
                        "participant",
                        "trial",
                        "cause"))
                .containsExactlyInAnyOrderElementsOf(study.setAside());

        checkParticipants();
        checkFlow();
        checkExclusions(
                where(exclusions, row -> row.get("scope").equals("trial") && sample.contains(row.get("participant"))));
        checkSettings(api.rows(study.id, "codebook", "real"), study.conditions());
    }

    private void checkParticipants() {
        List<String> phrases = new ArrayList<>(List.of(
                "Of " + people.size() + " participants who enrolled, " + count("reached", "started|finished")
                        + " started and " + count("reached", "finished") + " finished",
                "a sample of " + sample.size() + " participant"));
        tally(where(people, row -> !sample.contains(row.get("participant"))))
                .forEach((fate, n) -> phrases.add(n + " who " + fate.replace("was ", n > 1 ? "were " : "was ")));
        Map<String, Long> stayed = tally(where(people, row -> sample.contains(row.get("participant"))));
        if (!stayed.keySet().stream().allMatch("finished with every condition"::equals)) {
            stayed.forEach((fate, n) -> phrases.add(n + " " + fate));
        }
        if (count("replaces", ".+") > 0) {
            phrases.add("Later participants replaced " + count("replaces", ".+") + " of them");
        }
        if (report.contains("between-subjects factor")) {
            Stream.of("x", "y")
                    .forEach(group -> phrases.add("“" + group + "” (n = "
                            + where(
                                            people,
                                            row -> sample.contains(row.get("participant"))
                                                    && row.get("g").equals(group))
                                    .size()
                            + ")"));
        }
        assertHasOnly(paragraph("Participants"), phrases);
    }

    private void checkFlow() {
        Map<String, Long> fates = tally(people);
        List<String> phrases = new ArrayList<>(List.of(
                "Enrolled (n = " + people.size() + ")",
                "Started (n = " + count("reached", "started|finished") + ")",
                "Finished (n = " + count("reached", "finished") + ")",
                "Finished with every condition (n = " + fates.getOrDefault("finished with every condition", 0L) + ")"));
        fates.remove("finished with every condition");
        fates.forEach((fate, n) ->
                phrases.add(Wording.capitalised(fate.replace("was ", n > 1 ? "were " : "was ")) + " (n = " + n + ")"));
        assertHasOnly(textOf(find("data-name=\"flow\">(.*?)</svg>")), phrases);
    }

    private void checkExclusions(List<Map<String, String>> rows) {
        List<Map<String, String>> attempts = where(trials, row -> sample.contains(row.get("participant")));
        List<String> phrases = new ArrayList<>();
        rows.stream()
                .collect(Collectors.groupingBy(row -> (row.get("cause") + " " + row.get("stop_cause")).strip()))
                .forEach((cause, alike) -> {
                    String conditions = alike.stream()
                            .sorted(Comparator.comparing(row -> row.getOrDefault("g", "") + row.get("c")))
                            .collect(Collectors.groupingBy(
                                    row -> row.get("condition"), LinkedHashMap::new, Collectors.counting()))
                            .entrySet()
                            .stream()
                            .map(count -> count.getValue() + " in “" + count.getKey() + "”")
                            .collect(Collectors.joining(", ", " (", ")"));
                    phrases.add(
                            cause.equals("skipped")
                                    ? "skipped " + Prose.count(alike.size(), "measured lap") + conditions
                                    : alike.size()
                                            + (cause.equals("timed-out") ? " " : alike.size() == 1 ? " was " : " were ")
                                            + ENDINGS.get(cause)
                                            + conditions);
                });
        int counted = where(attempts, row -> row.get("counted").equals("true")).size();
        phrases.add(
                counted == attempts.size()
                        ? "All " + counted + " measured laps"
                        : attempts.size() + " attempts at measured laps, " + counted + " counted");
        assertHasOnly(paragraph("Exclusions"), phrases);

        int aside = where(rows, row -> row.get("cause").matches("other-attempt|.*by-hand"))
                .size();
        assertThat(textOf(find("id=\"time_s\">(.*?)</article>")).contains("had set aside " + aside + " complete lap"))
                .isEqualTo(aside > 0);
    }

    private void checkSettings(List<Map<String, String>> codebook, Map<String, String> conditionByLevel) {
        Map<String, String> settings = where(codebook, row -> row.get("table").equals("settings")).stream()
                .collect(Collectors.toMap(row -> row.get("name"), row -> row.get("values")));
        String speeds = settings.get("arm-swing.maxSpeedMps");
        conditionByLevel.forEach((level, condition) -> assertThat(paragraph("Design"))
                .contains("“" + level + "” (a top speed of "
                        + JsonMapper.shared().readTree(speeds).get(condition).asString() + " m/s)"));
        String[] limits = settings.get("trial.timeLimitS").split(" then ");
        assertHasOnly(
                paragraph("Task").replaceFirst(".*?Locomotion", ""),
                List.of(
                        "a summed hand speed of " + settings.get("arm-swing.powerAtRun") + " m/s",
                                "take-off speed of " + settings.get("jump.speedMps") + " m/s",
                        settings.get("docking.count") + " dockings in each zone",
                                "a time limit of " + limits[0] + " s"));
        assertHasOnly(
                paragraph("Procedure"),
                limits.length > 1
                        ? List.of("and then ran one measured lap (a time limit of " + limits[1] + " s")
                        : List.of("participants ran one measured lap."));
    }

    /** What became of these participants, by the tables alone. */
    private Map<String, Long> tally(List<Map<String, String>> rows) {
        return rows.stream().collect(Collectors.groupingBy(this::fateOf, Collectors.counting()));
    }

    private String fateOf(Map<String, String> person) {
        List<Map<String, String>> own =
                where(trials, row -> row.get("participant").equals(person.get("participant")));
        String point = POINTS.get(person.get("reached"));
        boolean hasAll =
                Set.copyOf(Api.columns(where(own, row -> row.get("counted").equals("true")), "condition"))
                                .size()
                        == person.get("order_sequence").split(" > ").length;
        return switch (person.get("status")) {
            case "withdrawn" -> "withdrew " + point + " (sickness)";
            case "excluded" -> "was excluded " + point + " (not eligible)";
            case "erased" -> "had their data erased " + point;
            case "enrolled" -> "did not start";
            case "started" ->
                !own.isEmpty() && own.get(own.size() - 1).get("status").equals("stopped")
                        ? "stopped for sickness"
                        : hasAll
                                ? "had a counted lap in every condition without finishing the last session"
                                : "did not finish";
            default -> hasAll ? "finished with every condition" : "finished with at least one condition missing";
        };
    }

    /** The text has each phrase, and no number besides. */
    private static void assertHasOnly(String text, List<String> phrases) {
        String rest = text;
        for (String phrase : phrases) {
            assertThat(rest).as(text).containsPattern("(?<!\\d)" + Pattern.quote(phrase));
            rest = rest.replaceFirst("(?<!\\d)" + Pattern.quote(phrase), "");
        }
        assertThat(rest).as(text).doesNotContainPattern("\\d");
    }

    private String paragraph(String heading) {
        return HtmlUtils.htmlUnescape(
                find("<strong>" + heading + "</strong>.*?<p>(.*?)</p>").replaceAll("<[^>]*>", ""));
    }

    private String find(String pattern) {
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(report)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static String textOf(String html) {
        return HtmlUtils.htmlUnescape(html.replaceAll("<[^>]*>", " "));
    }

    private int count(String column, String pattern) {
        return where(people, row -> row.get(column).matches(pattern)).size();
    }

    private static List<Map<String, String>> where(
            List<Map<String, String>> rows, Predicate<Map<String, String>> wanted) {
        return rows.stream().filter(wanted).toList();
    }
}
