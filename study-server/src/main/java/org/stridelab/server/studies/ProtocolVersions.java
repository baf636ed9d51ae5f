package org.stridelab.server.studies;

import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Refusal;

/** The versions of studies' files. None is ever changed. */
@Component
public record ProtocolVersions(Sql sql, Clock clock) {
    /** {@code author} is a user name; empty for a version from before they were recorded. */
    public record Saved(int number, String author, Instant createdAt) {}

    /** {@code plugins} has the plug-ins' descriptors as they were when the file was saved, one on each line. */
    record Stored(String file, String plugins) {
        Study read(String source) {
            Catalogue catalogue = Catalogue.builtIn();
            for (String descriptor : plugins.lines().toList()) {
                catalogue = catalogue.withPlugin(source, descriptor.getBytes(StandardCharsets.UTF_8));
            }
            return StudyFile.readStored(source, file.getBytes(StandardCharsets.UTF_8), catalogue);
        }
    }

    void add(Study study, int number) {
        String plugins =
                study.catalogue().plugins().stream().map(Descriptor::json).collect(Collectors.joining("\n"));
        // A file in another encoding can grow on its way to UTF-8, and must still open when it is read back.
        new Stored(study.text(), plugins).read("The study file");
        String author = Viewer.running().name();
        sql.update("""
                insert into protocol_version (id, study_id, number, file, plugins, author, created_at)
                values (?, ?, ?, ?, ?, ?, ?)
                """, UUID.randomUUID(), study.id(), number, study.text(), plugins, author, clock.instant());
    }

    Stored find(String study, int number) {
        String query = "select file, plugins from protocol_version where study_id = ? and number = ?";
        return sql.find(Stored.class, query, study, number)
                .orElseThrow(() ->
                        Refusal.notFound("The study " + Wording.quote(study) + " has no version " + number + "."));
    }

    List<Saved> after(String study, int number) {
        return sql.list(Saved.class, """
                select number, author, created_at as createdAt from protocol_version
                where study_id = ? and number > ? order by number desc
                """, study, number);
    }

    void deleteAllOf(String study) {
        sql.update("delete from protocol_version where study_id = ?", study);
    }
}
