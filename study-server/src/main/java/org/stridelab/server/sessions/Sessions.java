package org.stridelab.server.sessions;

import jakarta.persistence.EntityManager;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Starts sessions, and moves them between stations. */
@Service
public class Sessions {
    /** The event that one of a session's attempts has ended, or the session itself. */
    public record Advanced(UUID session) {}

    private static final int PLANS_KEPT = 32;

    /** A plan never changes, and a live page needs its own twice a second. */
    private final ConcurrentLruCache<UUID, SessionPlan> plans = new ConcurrentLruCache<>(PLANS_KEPT, this::readPlan);

    private final SessionRepository sessions;
    private final Studies studies;
    private final Participants participants;
    private final Admission admission;
    private final SessionStates states;
    private final StepOverrides orders;
    private final Resumptions resumptions;
    private final EntityManager entities;
    private final Installation installation;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Ages ages;
    private final Audit audit;
    private final ApplicationEventPublisher events;

    Sessions(
            SessionRepository sessions,
            Studies studies,
            Participants participants,
            Admission admission,
            SessionStates states,
            StepOverrides orders,
            Resumptions resumptions,
            EntityManager entities,
            JdbcClient jdbc,
            Clock clock,
            Installation installation,
            Ages ages,
            Audit audit,
            ApplicationEventPublisher events) {
        this.installation = installation;
        this.ages = ages;
        this.sessions = sessions;
        this.studies = studies;
        this.participants = participants;
        this.admission = admission;
        this.states = states;
        this.orders = orders;
        this.resumptions = resumptions;
        this.entities = entities;
        this.jdbc = jdbc;
        this.clock = clock;
        this.audit = audit;
        this.events = events;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public LockedSession lock(UUID id) {
        return new LockedSession(id, holderOfLocked(id), this, orders, ages, null);
    }

    /** For the records of a station's journal that is being sent again. */
    @Transactional(propagation = Propagation.MANDATORY)
    public LockedSession lockForJournalOf(UUID id, UUID station) {
        UUID holder = holderOfLocked(id);
        return new LockedSession(
                id,
                holder,
                this,
                orders,
                ages,
                new LockedSession.Resent(station, !holder.equals(station) && isRunning(id)));
    }

    /** By SQL, since every chunk takes this lock. */
    private UUID holderOfLocked(UUID id) {
        record Standing(UUID holder, boolean isFinished) {}
        Standing standing = jdbc.sql(
                        "select station_id, finished_at is not null from study_session where id = ? for update")
                .param(id)
                .query((row, index) -> new Standing(row.getObject(1, UUID.class), row.getBoolean(2)))
                .optional()
                .orElseThrow(() -> unknown(id));
        if (standing.isFinished()) {
            row(id).expectChange();
        }
        return standing.holder();
    }

    /** Of a session that is locked. */
    StudySession row(UUID id) {
        return sessions.findById(id).orElseThrow();
    }

    private static Refusal unknown(UUID id) {
        return Refusal.notFound("This server has no session " + id + ".");
    }

    /** Only a heartbeat leaves a progress, so a journal that was recorded a moment ago does not pass for a station. */
    boolean isRunning(UUID session) {
        SessionState state = states.of(session);
        return state.running() && state.progress() != null;
    }

    /** Lets a moment in a resent journal stand for the heartbeats that were lost. False if a later one is known. */
    @Transactional(propagation = Propagation.MANDATORY)
    public boolean heardOf(UUID session, Instant at) {
        Instant now = clock.instant();
        return !isRunning(session)
                && jdbc.sql("update session_pulse set heard_at = :at, live = null, progress = null"
                                        + " where session_id = :session and heard_at <= :at")
                                .param("at", ages.stampOf(at.isAfter(now) ? now : at))
                                .param("session", session)
                                .update()
                        == 1;
    }

    /** Whatever a station's clock says, a step ended between its last heartbeat and now. */
    Instant sinceLastHeard(UUID session, Instant at) {
        Instant heardAt = states.of(session).heardAt();
        Instant now = clock.instant();
        return at.isAfter(now) || heardAt.isAfter(now) ? now : at.isBefore(heardAt) ? heardAt : at;
    }

    public SessionPlan plan(UUID session) {
        return plans.get(session);
    }

    public Optional<SessionPlan> planOf(String study, String code, int number) {
        return jdbc.sql(
                        "select n.plan from participant p join study_session s on s.participant_id = p.id"
                                + " join session_plan n on n.session_id = s.id where p.study_id = ? and p.code = ? and s.number = ?")
                .params(study, code, number)
                .query(String.class)
                .optional()
                .map(plan -> Messages.read(plan, SessionPlan.class));
    }

    private SessionPlan readPlan(UUID session) {
        return Messages.read(
                jdbc.sql("select plan from session_plan where session_id = ?")
                        .param(session)
                        .query(String.class)
                        .single(),
                SessionPlan.class);
    }

    /** Starts the participant's next session, or gives the one that has started to this station. */
    @Transactional
    public Handover handOver(String study, SessionRequest request) {
        Protocol protocol = studies.lock(study);
        Participant participant = participants.find(study, request.participant());
        List<StudySession> begun = sessions.findLockedByParticipantIdOrderByNumber(participant.id());
        admission.require(protocol, participant, participant.cohort() != Cohort.SIMULATED);
        if (!participant.cohort().admits(request.inputSource())) {
            throw Refusal.conflict(participant.code() + " is in the "
                    + participant.cohort().label() + " cohort, and cannot run with the input source "
                    + Wording.quote(request.inputSource()) + ".");
        }
        StudySession session = begun.stream()
                .filter(earlier -> !earlier.isFinished())
                .findFirst()
                .orElseGet(() -> start(protocol, participant, begun, request.station()));
        handTo(session, request.station());
        audit.record(
                "Took the session, with protocol version " + session.protocolVersion() + ", to the station "
                        + Wording.quote(request.station().name()),
                study,
                participant.code());
        return new Handover(
                plan(session.id()),
                session.nextStep(),
                session.lastCommand(),
                resumptions.of(session),
                clock.instant());
    }

    void handTo(StudySession session, StationIdentity station) {
        session.handTo(station);
        noteHolder(session.id(), station.id());
    }

    void noteHolder(UUID session, UUID station) {
        if (!wasEverHeldBy(session, station)) {
            jdbc.sql("insert into session_holder (session_id, station_id) values (?, ?)")
                    .params(session, station)
                    .update();
        }
    }

    public boolean wasEverHeldBy(UUID session, UUID station) {
        return jdbc.sql("select 1 from session_holder where session_id = ? and station_id = ?")
                .params(session, station)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    StudySession locked(UUID id) {
        StudySession session = sessions.findLockedById(id).orElseThrow(() -> unknown(id));
        session.expectChange();
        return session;
    }

    private StudySession start(
            Protocol protocol, Participant participant, List<StudySession> before, StationIdentity station) {
        Participant.Order order = before.isEmpty()
                ? new Participant.Order(protocol.version(), participants.assign(protocol, participant))
                : Objects.requireNonNull(participant.order());
        // A pilot's order from before a redesign means nothing under the current version.
        int version = order.protocolVersion() >= protocol.designSince()
                ? protocol.version()
                : before.get(before.size() - 1).protocolVersion();
        Study study = version == protocol.version()
                ? protocol.study()
                : studies.version(protocol.study().id(), version);
        int number = before.size() + 1;
        return store(
                planFor(
                        installation.newId(subjectOf(study.id(), participant.cohort(), participant.code(), number)),
                        study,
                        version,
                        participant.cohort(),
                        participant.code(),
                        order.assignment(),
                        number),
                study,
                participant,
                station,
                clock.instant());
    }

    /** What a session's id is signed for. */
    static String subjectOf(String study, Cohort cohort, String code, int number) {
        return study + " " + cohort + " " + number + " " + code;
    }

    static SessionPlan planFor(
            UUID id, Study study, int version, Cohort cohort, String code, Assignment order, int number) {
        List<Step> steps = study.stepsFor(code, order, number);
        boolean rates = Step.trialsIn(steps).anyMatch(Step.Trial::ratesSickness);
        Optional<Questionnaire> fms = study.ownQuestionnaires().stream()
                .filter(own -> rates && own.id().equals(Instruments.FMS))
                .findFirst();
        return new SessionPlan(
                id, study.id(), version, cohort, code, number, steps, study.worldFiles(), fms.orElse(null));
    }

    StudySession store(SessionPlan plan, Study study, Participant participant, StationIdentity station, Instant at) {
        StudySession session =
                new StudySession(plan, plan.number() == study.sessions().count(), participant.id(), station, at);
        entities.persist(session);
        entities.flush();
        jdbc.sql("insert into session_plan (session_id, plan) values (?, ?)")
                .params(plan.session(), Messages.toText(plan))
                .update();
        jdbc.sql("insert into session_pulse (session_id, heard_at) values (?, ?)")
                .params(plan.session(), ages.stampOf(at))
                .update();
        return session;
    }

    @EventListener
    @Transactional
    void forget(Erasure.Committed erasure) {
        for (StudySession session : sessions.findLockedByParticipantIdOrderByNumber(erasure.participant())) {
            events.publishEvent(new SessionErasure(session.id()));
            Stream.of(
                            "delete from session_command where session_id = ?",
                            "delete from session_pulse where session_id = ?",
                            "delete from session_plan where session_id = ?",
                            "delete from session_holder where session_id = ?")
                    .forEach(sql -> jdbc.sql(sql).param(session.id()).update());
            sessions.delete(session);
        }
    }


    void announce(UUID id) {
        events.publishEvent(new Advanced(id));
    }

}
