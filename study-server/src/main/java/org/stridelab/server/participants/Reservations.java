package org.stridelab.server.participants;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.queries.Sql;

/** Who replaces whom, and the orders that are kept for replacements. They change only under the study's lock. */
@Component
record Reservations(Sql sql) {
    private static final String NOT_STARTED = "select id from participant where assigned_version is null and ";

    void add(UUID replacement, UUID replaced, Participant.Order order) {
        Assignment held = order.assignment();
        sql.update("""
                insert into replacement (participant_id, replaced_id, protocol_version, group_index, order_row)
                values (?, ?, ?, ?, ?)
                """, replacement, replaced, order.protocolVersion(), held.group(), held.row());
    }

    /** Notes that somebody who was given an order by the usual rule replaces the first who left it and is not replaced yet. */
    void takeOver(UUID taker, int designSince, Participant.Order order) {
        Assignment held = order.assignment();
        sql.find(UUID.class, """
                select p.id from participant t join participant p on p.study_id = t.study_id and p.cohort = t.cohort
                where t.id = ? and p.withdrawn_at is not null and p.stands_for is null
                and p.assigned_version >= ? and p.group_index = ? and p.order_row = ?
                and not exists (select 1 from replacement r where r.replaced_id = p.id or r.participant_id = t.id)
                order by p.withdrawn_at limit 1
                """, taker, designSince, held.group(), held.row())
                .ifPresent(left -> add(taker, left, order));
    }

    /** One who is back in the study is replaced by nobody. */
    void forget(UUID replaced) {
        sql.update("delete from replacement where replaced_id = ?", replaced);
    }

    @EventListener
    void forget(Erasure erasure) {
        sql.update("delete from replacement where participant_id = ?", erasure.participant());
    }

    /** The orders of replacements who have not started, by participant. */
    Map<UUID, Participant.Order> open(String study, Cohort cohort) {
        return sql.map(UUID.class, row -> Participant.Order.read(row, "protocol_version"), """
                select r.participant_id, r.protocol_version, r.group_index, r.order_row
                from replacement r join participant p on p.id = r.participant_id
                where p.study_id = ? and p.cohort = ? and p.assigned_version is null
                """, study, cohort.label());
    }

    Map<UUID, String> replaced(String study) {
        return sql.map(UUID.class, row -> row.getString("code"), """
                select r.participant_id, p.code from replacement r join participant p on p.id = r.replaced_id
                where p.study_id = ?
                """, study);
    }

    /** The code of the one who replaces this participant. */
    Optional<String> replacementOf(UUID replaced) {
        return sql.find(String.class, """
                select p.code from replacement r join participant p on p.id = r.participant_id where r.replaced_id = ?
                """, replaced);
    }

    /** Frees the order that is kept for this participant, and says whether there was one. */
    boolean release(UUID replacement) {
        return sql.update("delete from replacement where participant_id in (" + NOT_STARTED + "id = ?)", replacement)
                > 0;
    }

    /** Under another design, the reserved groups and rows would mean other conditions. */
    void releaseAll(String study) {
        sql.update("delete from replacement where participant_id in (" + NOT_STARTED + "study_id = ?)", study);
    }
}
