package org.stridelab.server.sessions;

import jakarta.persistence.EntityManager;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Starts sessions, and moves them between stations. */
@Service
public class Sessions {
    /** A study has one session for each participant. */
    static final int FIRST = 1;

    private final SessionRepository sessions;
    private final Studies studies;
    private final Participants participants;
    private final EntityManager entities;
    private final JdbcClient jdbc;
    private final Clock clock;

    Sessions(
            SessionRepository sessions,
            Studies studies,
            Participants participants,
            EntityManager entities,
            JdbcClient jdbc,
            Clock clock) {
        this.sessions = sessions;
        this.studies = studies;
        this.participants = participants;
        this.entities = entities;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public LockedSession lock(UUID id) {
        return new LockedSession(locked(id), () -> plan(id));
    }

    public SessionPlan plan(UUID session) {
        return Messages.read(
                jdbc.sql("select plan from session_plan where session_id = ?")
                        .param(session)
                        .query(String.class)
                        .single(),
                SessionPlan.class);
    }

    /** Starts the participant's session, or gives the one that has started to this station. */
    @Transactional
    public Handover handOver(String study, SessionRequest request) {
        Protocol protocol = studies.lock(study);
        Participant participant = participants.find(study, request.participant());
        if (participant.status() == Participant.Status.WITHDRAWN) {
            throw Refusal.conflict(participant.code() + " was withdrawn.");
        }
        if (!participant.cohort().admits(request.inputSource())) {
            throw Refusal.conflict(participant.code() + " is in the "
                    + participant.cohort().label() + " cohort, and cannot run with the input source "
                    + Wording.quote(request.inputSource()) + ".");
        }
        StudySession session = sessions.findLockedByParticipantIdAndNumber(participant.id(), FIRST)
                .orElseGet(() -> start(protocol, participant, request.station()));
        Handover handover = session.handTo(request.station(), plan(session.id()));
        if (!wasEverHeldBy(session.id(), request.station().id())) {
            jdbc.sql("insert into session_holder (session_id, station_id) values (?, ?)")
                    .params(session.id(), request.station().id())
                    .update();
        }
        return handover;
    }

    public boolean wasEverHeldBy(UUID session, UUID station) {
        return jdbc.sql("select 1 from session_holder where session_id = ? and station_id = ?")
                .params(session, station)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    StudySession locked(UUID id) {
        return sessions.findLockedById(id)
                .orElseThrow(() -> Refusal.notFound("This server has no session " + id + "."));
    }

    private StudySession start(Protocol protocol, Participant participant, StationIdentity station) {
        Study study = protocol.study();
        SessionPlan plan = new SessionPlan(
                UUID.randomUUID(),
                study.id(),
                protocol.version(),
                participant.cohort(),
                participant.code(),
                FIRST,
                study.stepsFor(participant.code(), participants.assign(protocol, participant)),
                study.courseFiles());
        StudySession session = new StudySession(plan, participant.id(), station, clock.instant());
        entities.persist(session);
        entities.flush();
        jdbc.sql("insert into session_plan (session_id, plan) values (?, ?)")
                .params(plan.session(), Messages.toText(plan))
                .update();
        jdbc.sql("insert into session_pulse (session_id, heard_at) values (?, ?)")
                .params(plan.session(), OffsetDateTime.now(clock))
                .update();
        return session;
    }
}
