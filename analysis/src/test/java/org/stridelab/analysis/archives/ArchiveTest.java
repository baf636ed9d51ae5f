package org.stridelab.analysis.archives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.MadeUpCohort;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.session.Cohort;

class ArchiveTest {
    private static final Map<String, String> CELLS = Map.of(
            "text", "(?s).*",
            "integer", "-?\\d+",
            "number", "-?\\d+(\\.\\d+)?",
            "boolean", "true|false",
            "time", "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");

    private final MadeUpCohort data = MadeUpCohort.ofThree();

    @ParameterizedTest
    @EnumSource(names = {"ARCHIVE", "SHARING"})
    void theManifestCountsAndHashesEveryFileAndTheCodebookTypesEveryCell(Archive archive) throws IOException {
        Unzipped zip = Unzipped.of(archive, data);
        assertThat(zip.columns("manifest.csv", "file"))
                .containsExactlyElementsOf(zip.files().keySet().stream()
                        .filter(file -> !file.equals("manifest.csv"))
                        .toList());
        for (Map<String, String> line : zip.rows("manifest.csv")) {
            String file = line.get("file");
            assertThat(line.get("sha256")).isEqualTo(Sha256.hex(zip.text(file)));
            assertThat(line.get("rows"))
                    .isEqualTo(
                            file.endsWith(".csv")
                                    ? String.valueOf(zip.rows(file).size())
                                    : "");
            if (file.endsWith(".csv") && !file.startsWith("codebook")) {
                assertDescribed(zip, file);
            }
        }
    }

    private static void assertDescribed(Unzipped zip, String file) {
        List<Map<String, String>> described =
                zip.rows(file.endsWith("_wide.csv") ? "codebook_wide.csv" : "codebook.csv").stream()
                        .filter(row -> file.equals(row.get("table") + ".csv"))
                        .toList();
        List<String> header =
                List.of(zip.text(file).lines().findFirst().orElseThrow().split(","));
        assertThat(MadeUpCohort.columns(described, "name")).startsWith(header.toArray(String[]::new));
        List<Map<String, String>> rows = zip.rows(file);
        for (Map<String, String> column : described.subList(0, header.size())) {
            assertThat(column.get("description")).isNotEmpty();
            assertThat(MadeUpCohort.columns(rows, column.get("name")))
                    .as(file + " " + column.get("name"))
                    .allMatch(cell -> cell.isEmpty() || cell.matches(CELLS.get(column.get("type"))));
        }
    }

    @Test
    void theArchiveHasEveryTableAndTheProtocol() throws IOException {
        Unzipped zip = Unzipped.of(Archive.ARCHIVE, data);
        for (ExportTable table : ExportTable.of(List.of())) {
            assertThat(zip.rows(table.label() + ".csv")).isEqualTo(MadeUpCohort.rows(table.sheet(data)));
        }
        assertThat(zip.text("protocol/version-1.json"))
                .isEqualTo(data.protocols().get(0).text());
        assertThat(zip.json("protocol/course-"
                                + data.attempts().get(0).trial().setup().courseSha256() + ".json")
                        .has("road"))
                .isTrue();
    }

    @Test
    void theFormForSharingHasNoMotionNoFreeTextAndNoDates() throws IOException {
        String forbidden =
                "(?i)" + MadeUpCohort.SECRET + "|Müller|2027|\\d\\d:\\d\\d|head_x_m|\\bx_m|[0-9a-f]{8}-[0-9a-f]{4}-";
        assertThat(Unzipped.of(Archive.ARCHIVE, data).text("participants.csv")).containsPattern(forbidden);
        Unzipped zip = Unzipped.of(Archive.SHARING, data);
        zip.files()
                .forEach((file, text) -> assertThat(text.replaceAll("[0-9a-f]{64}|[0-9.]+2027|2027[0-9.]+", ""))
                        .as(file)
                        .doesNotContainPattern(forbidden));
        assertThat(zip.times()).containsOnly(LocalDateTime.of(1980, 2, 1, 0, 0));
        assertThat(zip.columns("participants.csv", "status", "value", "order_row"))
                .containsExactlyInAnyOrder("finished|NA|1", "started|NA|2");
        assertThat(zip.columns("trials_wide.csv", "status", "time_s.slow", "time_s.Very_FAST"))
                .containsExactlyInAnyOrder("finished|10|5", "started||4");
        assertThat(zip.columns("responses.csv", "item", "answer")).containsExactly("rpe1|7", "rpe1|12", "hand|");
        assertThat(zip.columns("exclusions.csv", "scope", "cause")).containsExactly("trial|stopped");
        assertThat(zip.columns("departures.csv", "status", "withdrawal_reason", "n"))
                .containsExactly("withdrawn|sickness|1");
    }

    @ParameterizedTest
    @EnumSource
    void theBytesAreTheSameInAnyLocaleAndTimeZone(Archive archive) throws IOException {
        byte[] expected = Unzipped.of(archive, data).bytes();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
            for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(Unzipped.of(archive, data).bytes()).as(tag).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    @ParameterizedTest
    @EnumSource
    void simulatedDataSaysSoFirstAndInEveryRowOfItsTables(Archive archive) throws IOException {
        assertThat(String.join(
                        "",
                        Unzipped.of(archive, data).files().entrySet().stream()
                                .filter(file -> !file.getKey().contains("load."))
                                .map(Map.Entry::getValue)
                                .toList()))
                .doesNotContain("SIMULATED");
        data.cohort = Cohort.SIMULATED;
        Unzipped zip = Unzipped.of(archive, data);
        assertThat(zip.text(archive == Archive.BIDS ? "README" : "README.txt")).startsWith("SIMULATED DATA");
        zip.files().forEach((file, text) -> {
            if (file.endsWith("_motion.json") || file.endsWith("log.csv")) {
                assertThat(text).contains("SIMULATED DATA");
            } else if (file.matches(".*\\.[ct]sv") && !file.matches(".*(codebook|manifest|/motion/|_T\\d+\\.).*")) {
                assertThat(zip.columns(file, "cohort")).as(file).allMatch("simulated"::equals);
            }
        });
    }
}
