package org.stridelab.server.studies;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Collectors;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;

/** One version of a study's file. It is never changed. */
@Entity
@SuppressWarnings("UnusedVariable")
class ProtocolVersion {

    @Id
    private UUID id;

    private String studyId;
    private int number;
    private String file;
    private String plugins;
    private String author;
    private Instant createdAt;

    @SuppressWarnings("NullAway.Init")
    protected ProtocolVersion() {}

    ProtocolVersion(UUID id, Study study, int number, String author, Instant createdAt) {
        this.author = author;
        this.id = id;
        studyId = study.id();
        this.number = number;
        file = study.text();
        plugins = study.catalogue().plugins().stream()
                .map(Descriptor::json)
                .collect(Collectors.joining("\n"));
        this.createdAt = createdAt;
    }

    String file() {
        return file;
    }

    /** It is read with the plug-ins' descriptors as they were when it was saved. */
    Study read(String source) {
        Catalogue catalogue = Catalogue.builtIn();
        for (String descriptor : plugins.lines().toList()) {
            catalogue = catalogue.withPlugin(source, descriptor.getBytes(StandardCharsets.UTF_8));
        }
        return StudyFile.readStored(source, file.getBytes(StandardCharsets.UTF_8), catalogue);
    }
}
