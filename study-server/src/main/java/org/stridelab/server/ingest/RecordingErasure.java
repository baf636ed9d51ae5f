package org.stridelab.server.ingest;

import java.util.List;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.SessionErasure;

/** Deletes what an erased participant's sessions have recorded. */
@Component
record RecordingErasure(Sql sql) {
    private static final int CHUNKS_AT_A_TIME = 50;

    /** Before the transaction that deletes the sessions, so that each statement is one of its own. */
    @EventListener
    @Order(0)
    void deleteMotion(Erasure.Committed erasure) {
        sql.list(UUID.class, "select id from study_session where participant_id = ?", erasure.participant())
                .forEach(this::deleteMotion);
    }

    /** With the motion that has come meanwhile, and any events whose chunks went in an erasure that was cut short. */
    @EventListener
    void delete(SessionErasure erasure) {
        deleteMotion(erasure.session());
        sql.update(
                "delete from chunk_events where attempt_id in (select id from attempt where session_id = ?)",
                erasure.session());
        sql.update("delete from attempt where session_id = ?", erasure.session());
        sql.update("delete from step_event where session_id = ?", erasure.session());
    }

    private void deleteMotion(UUID session) {
        for (UUID attempt : sql.list(UUID.class, "select id from attempt where session_id = ?", session)) {
            List<Integer> numbers = sql.list(
                    Integer.class,
                    "select number from chunk where attempt_id = ? order by attempt_id, number",
                    attempt);
            for (int from = 0; from < numbers.size(); from += CHUNKS_AT_A_TIME) {
                Object[] range = {
                    attempt, numbers.get(from), numbers.get(Math.min(numbers.size(), from + CHUNKS_AT_A_TIME) - 1)
                };
                sql.update("delete from chunk_events where attempt_id = ? and number between ? and ?", range);
                sql.update("delete from chunk where attempt_id = ? and number between ? and ?", range);
            }
        }
    }
}
