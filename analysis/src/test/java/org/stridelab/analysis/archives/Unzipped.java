package org.stridelab.analysis.archives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.MadeUpCohort;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A download, and its files' text by path. */
record Unzipped(byte[] bytes, Map<String, String> files, Set<LocalDateTime> times) {
    static Unzipped of(Archive archive, CohortData data) throws IOException {
        return of(archive, data, UxfObjects.USUAL);
    }

    static Unzipped of(Archive archive, CohortData data, UxfObjects objects) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        archive.write(data, MadeUpCohort.PSEUDONYMS, objects, out);
        Unzipped unzipped = new Unzipped(out.toByteArray(), new LinkedHashMap<>(), new HashSet<>());
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(unzipped.bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                unzipped.files.put(entry.getName(), new String(zip.readAllBytes(), StandardCharsets.UTF_8));
                unzipped.times.add(entry.getTimeLocal());
            }
        }
        return unzipped;
    }

    String text(String path) {
        assertThat(files.keySet()).contains(path);
        return files.get(path);
    }

    JsonNode json(String path) {
        return JsonMapper.shared().readTree(text(path));
    }

    List<Map<String, String>> rows(String path) {
        return MadeUpCohort.rows(text(path), path.endsWith(".tsv") ? '\t' : ',');
    }

    List<String> columns(String path, String... names) {
        return MadeUpCohort.columns(rows(path), names);
    }
}
