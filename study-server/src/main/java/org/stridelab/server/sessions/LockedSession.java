package org.stridelab.server.sessions;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.web.Refusal;

/** A session that nobody else can change until the running transaction ends. */
public record LockedSession(
        UUID id,
        UUID holder,
        Sessions sessions,
        SessionRepository repository,

        @Nullable Resent resent) {
    /** The station whose journal is being sent again, and whether another one is running the session just now. */
    record Resent(UUID station, boolean runsElsewhere) {}

    public SessionPlan plan() {
        return sessions.plan(id);
    }

    public Step step(int index) {
        List<Step> steps = plan().steps();
        if (index < 0 || index >= steps.size()) {
            throw Refusal.conflict("The session's plan has no step " + index + ".");
        }
        return steps.get(index);
    }

    /** Of the station that took the session last. */
    public String stationName() {
        return repository.get(id).stationName();
    }

    /** Whether this is the station that took the session last. */
    public boolean isHeldBy(UUID station) {
        return holder.equals(station);
    }

    /** Whether the records at hand are from a journal that is being sent again. */
    public boolean isResent() {
        return resent != null;
    }

    /** Whether this station's records count. A resent journal's do, wherever the session has gone since. */
    public boolean heeds(UUID station) {
        return isHeldBy(station) || (resent != null && resent.station().equals(station));
    }

    /** {@code at} may be by a station's clock, since its upload can come a day later. */
    public void finishStep(int step, Instant at) {
        repository.advance(id, step + 1, sessions.sinceLastHeard(id, at));
        settled();
    }

    public void finishRepeat(int step, Instant at) {
        Instant end = sessions.sinceLastHeard(id, at);
        repository.repeated(id, step);
        repository.advance(id, 0, end);
        if (isResent()) {
            // The order to repeat, which had opened the finished session again, is in no journal.
            repository.wasRunningAt(id, end);
        }
        settled();
    }

    /** Publishes {@link Sessions.Advanced}. */
    public void announceProgress() {
        sessions.events().publishEvent(new Sessions.Advanced(id));
    }

    /** Publishes {@link Sessions.Stopped}. */
    public void announceStop(UUID attempt) {
        sessions.events().publishEvent(new Sessions.Stopped(id, attempt));
    }

    private void settled() {
        if (!repository.get(id).isFinished()) {
            return;
        }
        announceProgress();
        if (resent != null && resent.runsElsewhere()) {
            throw Refusal.conflict("This would end the session, which is running on " + Wording.quote(stationName())
                    + ". Send the journal again when it has ended there.");
        }
    }

    /** Whether the experimenter has said which attempt counts. */
    public boolean hasChoice(int step) {
        return repository.hasChoice(id, step);
    }

    /** A new complete attempt counts, whatever was chosen among the earlier ones. */
    public void forgetChoice(int step) {
        repository.forgetChoice(id, step);
    }

    /** The first that is neither finished nor skipped. */
    public int nextStep() {
        return repository.get(id).nextStep();
    }

    /** Whether the step is still to be done, for the first time or again. */
    public boolean awaits(int step) {
        return step >= nextStep() || repository.overrides(id).repeats().contains(step);
    }

    public void requireToAdmit(String inputSource) {
        Cohort cohort = plan().cohort();
        if (!cohort.admits(inputSource)) {
            throw Refusal.conflict(
                    "The input source " + inputSource + " does not belong in the " + cohort.label() + " cohort.");
        }
    }
}
