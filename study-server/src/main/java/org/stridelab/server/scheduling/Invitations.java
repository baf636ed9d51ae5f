package org.stridelab.server.scheduling;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.PrivateLinks;
import org.stridelab.server.web.Refusal;

/** Participants' private booking links, and the terms on which a study lets them book. */
@Service
record Invitations(
        Scheduler scheduler, Bookings bookings, Participants participants, Sql sql, Removals removals, Audit audit) {
    /** Whose a link is. */
    record Holder(String study, String code) {}

    /**
     * @param directions where to come and whom to ask, for the booking page and the calendar file
     * @param noticeH how many hours before its start a slot stops being offered
     */
    record Terms(String directions, int noticeH) {
        static final int LONGEST_DIRECTIONS = 2000;
        static final int MAX_NOTICE_H = 720;

        private static final String DIRECTIONS = "Directions";
        private static final String NOTICE = "Hours of notice";

        static Terms of(Map<String, String> byLabel) {
            return new Terms(byLabel.getOrDefault(DIRECTIONS, ""), Integer.parseInt(byLabel.getOrDefault(NOTICE, "0")));
        }

        Map<String, String> byLabel() {
            return Map.of(DIRECTIONS, directions, NOTICE, Integer.toString(noticeH));
        }
    }

    static String pathOf(String token) {
        return "/p/book/" + token;
    }

    Holder holderOf(String token) {
        Optional<Holder> holder = !PrivateLinks.isToken(token) ? Optional.empty() : sql.find(Holder.class, """
                select p.study_id as study, p.code from booking_link l
                join participant p on p.id = l.participant_id where l.token = ?
                """, token);
        return holder.orElseThrow(() -> Refusal.notFound(
                "This booking link does not work, or not any more. Please ask the study's team for a new one."));
    }

    /** The path of the link, which is made when it is first asked for. Empty for one who cannot be booked. */
    Optional<String> linkOf(String study, String code) {
        return sql.inTransaction(() -> {
            scheduler.lock(study);
            Participant participant = participants.find(study, code);
            if (Scheduler.barOn(participant).isPresent()) {
                return Optional.empty();
            }
            return Optional.of(pathOf(
                    sql.find(String.class, "select token from booking_link where participant_id = ?", participant.id())
                            .orElseGet(() -> issue(participant))));
        });
    }

    /** The paths by code, for all in a cohort who can be booked. */
    Map<String, String> linksOf(String study, Cohort cohort) {
        return sql.inTransaction(() -> {
            scheduler.lock(study);
            Map<UUID, String> tokens = sql.map(UUID.class, row -> row.getString("token"), """
                    select l.participant_id, l.token from booking_link l
                    join participant p on p.id = l.participant_id where p.study_id = ?
                    """, study);
            Map<String, String> links = new LinkedHashMap<>();
            for (Participant participant : participants.of(study, cohort)) {
                if (Scheduler.barOn(participant).isEmpty()) {
                    links.put(
                            participant.code(),
                            pathOf(tokens.computeIfAbsent(participant.id(), id -> issue(participant))));
                }
            }
            return links;
        });
    }

    /** The old link stops working, and the next to ask gets a new one. */
    void renew(String study, String code) {
        sql.inTransaction(() -> {
            scheduler.lock(study);
            Participant participant = participants.find(study, code);
            drop(participant.id());
            removals.add(Removal.Kind.BOOKING_LINK, participant.id());
            audit.record("Renewed the booking link", study, participant.code());
        });
    }

    @EventListener
    void renewAgain(Removal removal) {
        removal.idIf(Removal.Kind.BOOKING_LINK).ifPresent(this::drop);
    }

    Terms termsOf(String study) {
        String query = "select directions, notice_h as noticeH from booking_terms where study_id = ?";
        return sql.find(Terms.class, query, study).orElse(new Terms("", 0));
    }

    void setTerms(String study, Edit edit) {
        sql.inTransaction(() -> {
            scheduler.lock(study);
            Terms stored = termsOf(study);
            Terms terms = Terms.of(edit.onto(stored.byLabel()));
            if (terms.equals(stored)) {
                return;
            }
            audit.record("Changed the booking page", study, "");
            sql.update("delete from booking_terms where study_id = ?", study);
            sql.update("""
                    insert into booking_terms (study_id, directions, notice_h) values (?, ?, ?)
                    """, study, terms.directions(), terms.noticeH());
        });
    }

    @EventListener
    void forget(Erasure erasure) {
        bookings.lock();
        drop(erasure.participant());
    }

    @EventListener
    void forget(StudyRemoval removal) {
        sql.update("delete from booking_terms where study_id = ?", removal.study());
    }

    private String issue(Participant participant) {
        String token = PrivateLinks.newToken();
        sql.update("insert into booking_link (participant_id, token) values (?, ?)", participant.id(), token);
        return token;
    }

    private void drop(UUID participant) {
        sql.update("delete from booking_link where participant_id = ?", participant);
    }
}
