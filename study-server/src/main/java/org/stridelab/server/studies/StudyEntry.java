package org.stridelab.server.studies;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.stridelab.protocols.study.Study;

/** A study's row. Locking it serialises enrolment, the giving out of orders, and edits. */
@Entity
@Table(name = "study")
class StudyEntry {
    @Id
    private String id;

    private String title;
    private int protocolVersion;
    private int designSince;
    private Instant createdAt;
    private boolean archived;

    @SuppressWarnings("NullAway.Init")
    protected StudyEntry() {}

    StudyEntry(Study study, Instant createdAt) {
        id = study.id();
        title = study.title();
        protocolVersion = 1;
        designSince = 1;
        this.createdAt = createdAt;
    }

    String id() {
        return id;
    }

    int protocolVersion() {
        return protocolVersion;
    }

    int designSince() {
        return designSince;
    }

    Studies.Summary summary() {
        return new Studies.Summary(id, title, protocolVersion, createdAt, archived);
    }

    void setArchived(boolean archived) {
        this.archived = archived;
    }

    void revise(Study revised, boolean sameAssignments) {
        title = revised.title();
        protocolVersion++;
        if (!sameAssignments) {
            designSince = protocolVersion;
        }
    }
}
