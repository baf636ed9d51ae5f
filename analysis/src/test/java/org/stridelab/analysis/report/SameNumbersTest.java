package org.stridelab.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.longtable.LongTable;
import org.stridelab.analysis.longtable.Request;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.RankTest;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Step;

/** The page, {@code analyze} and R rank the same numbers. Thirds and sixths, and their means and differences, are full of ties. */
class SameNumbersTest {

    private static final String STUDY = """
  {"format": 1, "id": "ties", "title": "Ties", "seed": 1,
   "factors": [{"name": "speed", "assignment": "within", "levels": [{"name": "slow"}, {"name": "fast"}]}],
   "procedure": {
     "sessionStart": [{"type": "questionnaire", "questionnaire": "vrsq"}],
     "eachCondition": [{"type": "trial", "repeat": 3}, {"type": "questionnaire", "questionnaire": "tlx"}, {"type": "questionnaire", "questionnaire": "vrsq"}]}}""";

    /** A section of the page, and where the downloads have its values. */
    private record Source(String section, ExportTable table, String value, String score) {}

    private static final List<Source> SOURCES = List.of(
            new Source("time_s", ExportTable.TRIALS, "time_s", ""),
            new Source("docking_time_s", ExportTable.TRIALS, "docking_time_s", ""),
            new Source("respawns", ExportTable.TRIALS, "respawns", ""),
            new Source("tlx-tlx_total-post", ExportTable.SCORES, "value", "tlx_total"),
            new Source("vrsq-vrsq_total-post-change", ExportTable.SCORES, "change", "vrsq_total"));

    @TempDir
    Path folder;

    @Test
    void analyzeGivesThePagesTestFromTheDownload() throws IOException {
        for (int seed = 0; seed < 5; seed++) {
            MadeUpCohort cohort = cohort(seed);
            for (Source source : SOURCES) {
                Request request = new Request(
                        "participant",
                        source.value(),
                        List.of(),
                        List.of("speed"),
                        source.score().isEmpty()
                                ? Map.of()
                                : Map.of("score", List.of(source.score()), "timing", List.of("post")),
                        Optional.empty(),
                        List.of());
                RankTest test = LongTable.analyse(
                                "download.csv", bytes(source.table().sheet(cohort)), request)
                        .analysis()
                        .factors()
                        .get(0)
                        .pairs()
                        .get(0)
                        .rank()
                        .orElseThrow();

                assertThat(Shown.of(cohort.results(), source.section()).sentence("By ranks"))
                        .as("seed %d", seed)
                        .contains(Apa.rank(test));
            }
        }
    }

    @Test
    void soDoesRWithTheManualsRecipeAndFromTheWideTable() throws Exception {
        assumeTrue(
                "true".equals(System.getenv("CI"))
                        || Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .anyMatch(place -> new File(place, "Rscript").canExecute()),
                "R is not installed");
        MadeUpCohort cohort = cohort(1);
        Files.write(folder.resolve("trials.csv"), bytes(ExportTable.TRIALS.sheet(cohort)));
        Files.write(folder.resolve("scores.csv"), bytes(ExportTable.SCORES.sheet(cohort)));
        Files.write(folder.resolve("wide.csv"), bytes(ExportTable.TRIALS.wideSheet(cohort)));
        StringBuilder script = new StringBuilder("""
    say <- function(x, y) with(wilcox.test(round(x - y, 9), exact = FALSE), cat(statistic, p.value, "\\n"))
    long <- function(file, value, wanted) {
      d <- subset(read.csv(file), counted == "true")
      if (wanted != "") d <- subset(d, score == wanted & timing == "post")
      m <- tapply(d[[value]], d[c("participant", "speed")], mean)
      say(m[, "slow"], m[, "fast"])
    }
    """);
        SOURCES.forEach(source -> script.append(
                "long('%s.csv', '%s', '%s')\n".formatted(source.table().label(), source.value(), source.score())));
        script.append(
                "w <- read.csv('wide.csv'); w <- w[grep('^respawns', names(w))]; say(w[[grep('slow', names(w))]], w[[grep('fast', names(w))]])\n");
        Files.writeString(folder.resolve("check.R"), script);

        Process r = new ProcessBuilder("Rscript", "check.R")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> lines = new String(r.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();

        assertThat(r.waitFor()).as("%s", lines).isZero();
        List<String> sections = Stream.concat(SOURCES.stream().map(Source::section), Stream.of("respawns"))
                .toList();
        assertThat(lines).hasSameSizeAs(sections);
        for (int at = 0; at < sections.size(); at++) {
            String[] found = lines.get(at).split(" ", -1);
            assertThat(Shown.of(cohort.results(), sections.get(at)).sentence("By ranks"))
                    .contains("V = " + found[0] + ",", Apa.p(Double.parseDouble(found[1])));
        }
    }

    private static MadeUpCohort cohort(int seed) {
        MadeUpCohort cohort = new MadeUpCohort(MadeUpCohort.study(STUDY));
        Random random = new Random(seed);
        for (int at = 0; at < 20; at++) {
            MadeUpCohort.Runner runner = cohort.enrol(0, at % 2);
            for (Step step : runner.steps) {
                if (step instanceof Step.Trial trial) {
                    runner.runs(trial, "complete", 60 + random.nextInt(4) / 90.0, events(random));
                } else if (step instanceof Step.Questions questions) {
                    runner.answers(questions, item -> random.nextInt(2) * (item.max() == 100 ? 5 : 1));
                }
            }
        }
        return cohort;
    }

    /** A lap's docking time is a mean over its three dockings. */
    private static TrialEvent[] events(Random random) {
        List<TrialEvent> events = new ArrayList<>(
                Collections.nCopies(random.nextInt(3), MadeUpCohort.event(1, "respawn", "fall", Map.of())));
        for (int startS = 10; startS <= 30; startS += 10) {
            events.add(MadeUpCohort.event(startS, "docking-start", "", Map.of()));
            events.add(MadeUpCohort.event(startS + 2 + random.nextInt(2), "docking-done", "", Map.of()));
        }
        return events.toArray(TrialEvent[]::new);
    }

    private static byte[] bytes(DataTable sheet) throws IOException {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        sheet.write(csv, false);
        return csv.toByteArray();
    }
}
