package org.stridelab.server.sessions;

import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;

/** A session that nobody else can change until the running transaction ends. */
public final class LockedSession {
    private final StudySession session;
    private final Supplier<SessionPlan> planLoader;
    private @Nullable SessionPlan plan;

    LockedSession(StudySession session, Supplier<SessionPlan> planLoader) {
        this.session = session;
        this.planLoader = planLoader;
    }

    public UUID id() {
        return session.id();
    }

    /** Read only when asked for: most uploads are chunks, which do not need it. */
    public SessionPlan plan() {
        if (plan == null) {
            plan = planLoader.get();
        }
        return plan;
    }

    /** Whether this is the station that took the session last. */
    public boolean isHeldBy(UUID station) {
        return session.isHeldBy(station);
    }

    public void finishStep(int step, Instant now) {
        session.finishStep(step, now);
    }
}
