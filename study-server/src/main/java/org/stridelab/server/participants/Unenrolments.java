package org.stridelab.server.participants;

import java.util.List;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/**
 * Removes participants who were added by mistake. They are erased first, since nobody could ask for that afterwards, and
 * their contact details must leave the backups too. Then their own row goes, so the flow does not count them.
 */
@Service
record Unenrolments(
        Studies studies, Participants participants, Erasures erasures, Removals removals, Audit audit, Sql sql) {
    /** On H2 a long transaction would hold up every upload. */
    private static final int AT_A_TIME = 50;

    /** Why each cannot be removed, or empty text. */
    private static final String OBSTACLES = """
            select p.id, p.code, case
                when p.left_as is not null then 'has left the study'
                when p.assigned_version is not null or exists (select 1 from study_session s where s.participant_id = p.id) then 'has data'
                when exists (select 1 from consent c where c.participant_id = p.id) then 'has answered the consent form'
                when exists (select 1 from booking b where b.participant_id = p.id and b.standing <> 'CANCELLED') then 'has a booking'
                else '' end as obstacle
            from participant p where p.study_id = ? and p.cohort = ? and p.number between ? and ? order by p.number
            """;

    record Candidate(UUID id, String code, String obstacle) {}

    boolean isRemovable(String study, Participant participant) {
        return candidates(study, participant.cohort(), participant.number(), participant.number()).stream()
                .allMatch(one -> one.obstacle().isEmpty());
    }

    /** These two and all who were enrolled between them, if none of them has data. Returns how many. */
    int remove(String study, Participant first, Participant last) {
        if (first.cohort() != last.cohort() || first.number() > last.number()) {
            throw Refusal.conflict(
                    last.code() + " does not come after " + first.code() + " in the list of their cohort.");
        }
        removable(study, first.cohort(), first.number(), last.number());
        int removed = 0;
        for (int from = first.number(); from <= last.number(); from += AT_A_TIME) {
            int start = from;
            removed += sql.inTransaction(() -> {
                studies.lock(study);
                List<UUID> batch =
                        removable(study, first.cohort(), start, Math.min(last.number(), start + AT_A_TIME - 1));
                batch.forEach(id -> participants.byId(id).ifPresent(this::remove));
                return batch.size();
            });
        }
        return removed;
    }

    /** Their erasure has been made again before this. */
    @EventListener
    void removeAgain(Removal removal) {
        removal.idIf(Removal.Kind.PARTICIPANT).ifPresent(this::delete);
    }

    private void remove(Participant participant) {
        Participant erased = erasures.erase(participant);
        removals.add(Removal.Kind.PARTICIPANT, erased.id());
        delete(erased.id());
        audit.record("Removed the participant, who had no data", erased.study(), erased.code());
    }

    private void delete(UUID id) {
        sql.update("delete from participant where id = ?", id);
    }

    private List<UUID> removable(String study, Cohort cohort, int first, int last) {
        List<Candidate> all = candidates(study, cohort, first, last);
        all.stream().filter(one -> !one.obstacle().isEmpty()).findFirst().ifPresent(one -> {
            throw Refusal.conflict(one.code() + " " + one.obstacle() + ", and cannot be removed.");
        });
        return all.stream().map(Candidate::id).toList();
    }

    private List<Candidate> candidates(String study, Cohort cohort, int first, int last) {
        return sql.list(Candidate.class, OBSTACLES, study, cohort.label(), first, last);
    }
}
