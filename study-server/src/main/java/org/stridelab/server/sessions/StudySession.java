package org.stridelab.server.sessions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.web.Refusal;

/** A participant's run through a plan. Its row is locked by whatever changes it or adds to it. */
@Entity
@SuppressWarnings("UnusedVariable")
class StudySession {
    @Id
    private UUID id;

    private UUID participantId;
    private int number;
    private int protocolVersion;
    private int stepCount;
    private int nextStep;
    private UUID stationId;
    private String stationName;
    private int lastCommand;
    private Instant startedAt;
    private @Nullable Instant finishedAt;

    @SuppressWarnings("NullAway.Init")
    protected StudySession() {}

    StudySession(SessionPlan plan, UUID participant, StationIdentity station, Instant now) {
        id = plan.session();
        participantId = participant;
        number = plan.number();
        protocolVersion = plan.protocolVersion();
        stepCount = plan.steps().size();
        stationId = station.id();
        stationName = station.name();
        startedAt = now;
    }

    UUID id() {
        return id;
    }

    boolean isFinished() {
        return finishedAt != null;
    }

    /** Whether this is the station that took the session last. */
    boolean isHeldBy(UUID station) {
        return stationId.equals(station);
    }

    Handover handTo(StationIdentity station, SessionPlan plan) {
        if (isFinished()) {
            throw Refusal.conflict(
                    "The session of " + plan.participant() + " is finished, and cannot be started again.");
        }
        stationId = station.id();
        stationName = station.name();
        return new Handover(plan, nextStep, lastCommand);
    }

    void finishStep(int step, Instant now) {
        nextStep = Math.max(nextStep, step + 1);
        if (nextStep == stepCount && !isFinished()) {
            finishedAt = now;
        }
    }

    int nextCommandNumber() {
        if (isFinished()) {
            throw Refusal.conflict("The session is finished.");
        }
        return ++lastCommand;
    }
}
