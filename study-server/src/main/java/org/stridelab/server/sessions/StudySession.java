package org.stridelab.server.sessions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** A participant's run through a plan. Its row is locked by whatever changes it or adds to it. */
@Entity
@SuppressWarnings("UnusedVariable")
class StudySession {
    @Id
    private UUID id;

    private UUID participantId;
    private int number;
    private boolean isLast;
    private int protocolVersion;
    private int stepCount;
    private int nextStep;
    private UUID stationId;
    private String stationName;
    private int lastCommand;
    private int revision;
    private Instant startedAt;
    private @Nullable Instant finishedAt;
    private long finishedAheadMs;

    @SuppressWarnings("NullAway.Init")
    protected StudySession() {}

    StudySession(SessionPlan plan, boolean last, UUID participant, StationIdentity station, Instant now) {
        id = plan.session();
        participantId = participant;
        number = plan.number();
        isLast = last;
        protocolVersion = plan.protocolVersion();
        stepCount = plan.steps().size();
        stationId = station.id();
        stationName = station.name();
        startedAt = now;
    }

    UUID id() {
        return id;
    }

    String stationName() {
        return stationName;
    }

    int nextStep() {
        return nextStep;
    }

    int lastCommand() {
        return lastCommand;
    }

    int protocolVersion() {
        return protocolVersion;
    }

    Instant startedAt() {
        return startedAt;
    }

    boolean isFinished() {
        return finishedAt != null;
    }

    /** Whether this is the station that took the session last. */
    boolean isHeldBy(UUID station) {
        return stationId.equals(station);
    }

    void handTo(StationIdentity station) {
        stationId = station.id();
        stationName = station.name();
    }

    void finishStep(int step, StepOverrides.Overrides overrides, Instant now, Ages ages) {
        nextStep = Math.max(nextStep, step + 1);
        settle(overrides, now, ages);
    }

    /** Passes over the steps that are skipped, and ends when none is left and no repeat is. */
    void settle(StepOverrides.Overrides overrides, Instant now, Ages ages) {
        while (overrides.skipped().contains(nextStep)) {
            nextStep++;
        }
        if (nextStep == stepCount && overrides.repeats().isEmpty() && !isFinished()) {
            finishedAt = now;
            finishedAheadMs = ages.setBack().toMillis();
        }
    }

    /** The stored summary of a finished session holds until this is called. */
    void expectChange() {
        if (isFinished()) {
            revision++;
        }
    }

    /** Widens its times to hold a moment at which a resent journal shows it running. */
    void wasRunningAt(Instant at) {
        if (at.isBefore(startedAt)) {
            startedAt = at;
        } else if (finishedAt != null && at.isAfter(finishedAt)) {
            finishedAt = at;
        }
    }

    void reopen() {
        finishedAt = null;
    }

    int nextCommandNumber() {
        if (isFinished()) {
            throw Refusal.conflict("The session is finished.");
        }
        return ++lastCommand;
    }
}
