package org.stridelab.server.studies;

import java.time.Instant;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Takes studies out of the way: removes one that has no participants, and archives any. */
@Service
record Retirements(
        StudyRepository studies,
        ProtocolVersions versions,
        Teams teams,
        Removals removals,
        Audit audit,
        ApplicationEventPublisher events,
        Sql sql) {

    void setArchived(String id, boolean archived) {
        sql.inTransaction(() -> {
            StudyEntry entry = locked(id);
            if (entry.summary().archived() != archived) {
                if (archived) {
                    events.publishEvent(new Archiving(id));
                }
                entry.setArchived(archived);
                audit.record(archived ? "Archived the study" : "Took the study out of the archive", id, "");
            }
        });
    }

    /** {@code created} is as the page had it, since the id may be another study's by now. */
    void remove(String id, Instant created) {
        sql.inTransaction(() -> {
            StudyEntry entry = locked(id);
            if (!entry.summary().createdAt().equals(created)) {
                throw Refusal.conflict("The study that this page showed is removed already, and a new one has its id.");
            }
            audit.record("Removed the study", id, "");
            remove(entry);
        });
    }

    @EventListener
    void removeAgain(Removal removal) {
        if (removal.kind() == Removal.Kind.STUDY) {
            studies.findLockedById(removal.detail())
                    .filter(entry -> subjectOf(entry).equals(removal.subject()))
                    .ifPresent(this::remove);
        }
    }

    private void remove(StudyEntry entry) {
        events.publishEvent(new StudyRemoval(entry.id()));
        removals.add(Removal.Kind.STUDY, subjectOf(entry));
        teams.disband(entry.id());
        versions.deleteAllOf(entry.id());
        studies.delete(entry);
    }

    private static String subjectOf(StudyEntry entry) {
        return entry.summary().createdAt().toEpochMilli() + " " + entry.id();
    }

    private StudyEntry locked(String id) {
        return studies.findLockedById(id).orElseThrow(() -> Studies.unknown(id));
    }
}
