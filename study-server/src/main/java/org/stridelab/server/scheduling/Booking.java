package org.stridelab.server.scheduling;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.session.Cohort;

/**
 * A participant's appointment for one of their sessions, as it stands.
 *
 * @param revision how often it has changed
 * @param finishedAt when its session ended, if it has
 */
record Booking(
        UUID id,
        String study,
        String studyTitle,
        UUID participant,
        String code,
        Cohort cohort,
        int session,
        Seat seat,
        String stationName,
        State state,
        int revision,
        Instant changedAt,
        @Nullable Instant finishedAt) {
    /** The last two are stored. The others follow from the time, and from what became of the session. */
    enum State implements Labelled {
        BOOKED,
        /** Its time has come, and the session has not started. */
        LATE,
        /** Its time is over, and the session did not start. */
        MISSED,
        RUNNING,
        INTERRUPTED,
        DONE,
        NO_SHOW,
        CANCELLED
    }

    public Span span() {
        return seat.span();
    }

    public String path() {
        return "/studies/" + study + "/bookings/" + id;
    }

    /** The time for which it keeps others from its station and its experimenter. That ends with its session. */
    Optional<Span> held() {
        // Bookings start on the minute, and the next may start in this one.
        Instant end = finishedAt == null || finishedAt.isAfter(span().end())
                ? span().end()
                : finishedAt.truncatedTo(ChronoUnit.MINUTES);
        return stands() && end.isAfter(span().start()) ? Optional.of(new Span(span().start(), end)) : Optional.empty();
    }

    /** Whether it was neither called off nor marked as a no-show. */
    public boolean stands() {
        return state != State.CANCELLED && state != State.NO_SHOW;
    }

    /** Whether its session is still to be run, or to be resumed. */
    public boolean isPending() {
        return stands() && state != State.RUNNING && state != State.DONE;
    }

    public boolean isOverdue() {
        return state == State.LATE || state == State.MISSED;
    }

    /** A session that was run ahead of its time leaves a booking that can be given up. */
    public boolean canBeCancelledAt(Instant now) {
        return isPending() || (state == State.DONE && span().start().isAfter(now));
    }

    /** Whether the participant is still expected. */
    boolean isAheadAt(Instant now) {
        return isPending() && span().end().isAfter(now);
    }
}
