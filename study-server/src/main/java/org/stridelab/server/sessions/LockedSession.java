package org.stridelab.server.sessions;

import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.web.Refusal;

/** A session that nobody else can change until the running transaction ends. */
public final class LockedSession {
    private final StudySession session;
    private final Supplier<SessionPlan> planLoader;
    private final StepOrders orders;
    private final UnaryOperator<Instant> plausible;
    private @Nullable SessionPlan plan;

    LockedSession(
            StudySession session,
            Supplier<SessionPlan> planLoader,
            StepOrders orders,
            UnaryOperator<Instant> plausible) {
        this.plausible = plausible;
        this.session = session;
        this.orders = orders;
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

    /** Of the station that took the session last. */
    public String stationName() {
        return session.stationName();
    }

    /** Whether this is the station that took the session last. */
    public boolean isHeldBy(UUID station) {
        return session.isHeldBy(station);
    }

    /** {@code at} may be by a station's clock, since its upload can come a day later. */
    public void finishStep(int step, Instant at) {
        session.finishStep(step, orders.of(id()), plausible.apply(at));
    }

    public void finishRepeat(int step, Instant at) {
        orders.repeated(id(), step);
        session.settle(orders.of(id()), plausible.apply(at));
    }

    /** A new complete attempt counts, whatever was chosen among the earlier ones. */
    public void forgetChoice(int step) {
        orders.forgetChoice(id(), step);
    }

    /** The first that is neither finished nor skipped. */
    public int nextStep() {
        return session.nextStep();
    }

    public void requireToAdmit(String inputSource) {
        Cohort cohort = plan().cohort();
        if (!cohort.admits(inputSource)) {
            throw Refusal.conflict(
                    "The input source " + inputSource + " does not belong in the " + cohort.label() + " cohort.");
        }
    }
}
