package org.stridelab.server.ingest;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.sessions.SessionErasure;

/** Deletes what an erased participant's sessions have recorded. */
@Component
record RecordingErasure(JdbcClient jdbc) {
    private static final int CHUNKS_AT_A_TIME = 50;

    /** Before the transaction that deletes the sessions, so that each statement is one of its own. */
    @EventListener
    @Order(0)
    void deleteMotion(Erasure.Committed erasure) {
        jdbc.sql("select id from study_session where participant_id = ?")
                .param(erasure.participant())
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()
                .forEach(this::deleteMotion);
    }

    /** With the motion that has come meanwhile, and any events whose chunks went in an erasure that was cut short. */
    @EventListener
    void delete(SessionErasure erasure) {
        deleteMotion(erasure.session());
        Stream.of(
                        "delete from chunk_events where attempt_id in (select id from attempt where session_id = ?)",
                        "delete from attempt where session_id = ?",
                        "delete from step_event where session_id = ?")
                .forEach(sql -> jdbc.sql(sql).param(erasure.session()).update());
    }

    private void deleteMotion(UUID session) {
        for (UUID attempt : jdbc.sql("select id from attempt where session_id = ?")
                .param(session)
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()) {
            List<Integer> numbers = jdbc.sql(
                            "select number from chunk where attempt_id = ? order by attempt_id, number")
                    .param(attempt)
                    .query((row, index) -> row.getInt(1))
                    .list();
            for (int from = 0; from < numbers.size(); from += CHUNKS_AT_A_TIME) {
                Object[] range = {
                    attempt, numbers.get(from), numbers.get(Math.min(numbers.size(), from + CHUNKS_AT_A_TIME) - 1)
                };
                jdbc.sql("delete from chunk_events where attempt_id = ? and number between ? and ?")
                        .params(range)
                        .update();
                jdbc.sql("delete from chunk where attempt_id = ? and number between ? and ?")
                        .params(range)
                        .update();
            }
        }
    }
}
