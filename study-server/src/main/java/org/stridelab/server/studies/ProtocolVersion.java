package org.stridelab.server.studies;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.stridelab.protocols.study.Study;

/** One version of a study's file. It is never changed. */
@Entity
@SuppressWarnings("UnusedVariable")
class ProtocolVersion {
    public interface Dated {
        int getNumber();

        Instant getCreatedAt();
    }

    @Id
    private UUID id;

    private String studyId;
    private int number;
    private String file;
    private Instant createdAt;

    @SuppressWarnings("NullAway.Init")
    protected ProtocolVersion() {}

    ProtocolVersion(UUID id, Study study, int number, Instant createdAt) {
        this.id = id;
        studyId = study.id();
        this.number = number;
        file = study.text();
        this.createdAt = createdAt;
    }

    String file() {
        return file;
    }
}
