package org.stridelab.server.sessions;

import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.server.participants.Erasure;

/** Deletes an erased participant's sessions. */
@Component
public class SessionErasure {
    /** The session is locked, and about to be deleted. Whoever has rows that do not cascade deletes them now. */
    public record Deleting(UUID session) {}

    private final SessionRepository sessions;
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;

    SessionErasure(SessionRepository sessions, JdbcClient jdbc, ApplicationEventPublisher events) {
        this.sessions = sessions;
        this.jdbc = jdbc;
        this.events = events;
    }

    @EventListener
    @Transactional
    void delete(Erasure.Committed erasure) {
        for (StudySession session : sessions.findLockedByParticipantIdOrderByNumber(erasure.participant())) {
            events.publishEvent(new Deleting(session.id()));
            Stream.of(
                            "delete from session_command where session_id = ?",
                            "delete from session_pulse where session_id = ?",
                            "delete from session_plan where session_id = ?",
                            "delete from session_holder where session_id = ?")
                    .forEach(sql -> jdbc.sql(sql).param(session.id()).update());
            sessions.delete(session);
        }
    }
}
