package org.stridelab.server.scheduling;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.study.Study;

/** One participant's sessions, run and booked, and where their order and least gap leave room for another. */
record Timeline(Study study, Map<Integer, Run> runs, List<Booking> bookings, LabTime time) {
    /** A session that has started. Its span ends when it finished, or was last heard of. */
    record Run(Span span, boolean finished) {}

    private int count() {
        return study.sessions().count();
    }

    private Duration leastGap() {
        return study.sessions().leastGap();
    }

    Timeline without(Booking booking) {
        List<Booking> others = bookings.stream()
                .filter(other -> !other.id().equals(booking.id()))
                .toList();
        return new Timeline(study, runs, others, time);
    }

    /** Of each session that still lacks a time, the booking that was cancelled last, unless its time is over. */
    List<Booking> cancelled() {
        return unsettled()
                .boxed()
                .flatMap(session -> bookings.stream()
                        .filter(booking -> booking.session() == session)
                        .max(Comparator.comparing(Booking::changedAt))
                        .stream())
                .filter(booking -> booking.state() == Booking.State.CANCELLED
                        && booking.span().end().isAfter(time.now()))
                .toList();
    }

    /** The first session that is neither finished, running nor booked. */
    OptionalInt nextToBook() {
        return unsettled().findFirst();
    }

    private IntStream unsettled() {
        return IntStream.rangeClosed(1, count()).filter(session -> !isSettled(session));
    }

    /** Refuses a new booking for a session that needs none, or whose turn has not come. */
    void requireOpen(String code, int session) {
        requireUnbooked(code, session);
        if (session > 1 && !isSettled(session - 1)) {
            throw new Objection("session", "Book session " + (session - 1) + " of " + code + " first.");
        }
    }

    void requireUnbooked(String code, int session) {
        if (session < 1 || session > count()) {
            throw new Objection(
                    "session", "This study has " + (count() == 1 ? "one session." : count() + " sessions."));
        }
        if (isFinished(session)) {
            throw new Objection("session", code + " has finished session " + session + ".");
        }
        current(session).ifPresent(booking -> {
            throw new Objection(
                    "session",
                    "Session " + session + " of " + code + " is booked already, for " + time.when(booking.span())
                            + ". Move or cancel that booking.");
        });
    }

    /** Why a session cannot be at this time, given the others. */
    Optional<String> objectionTo(int session, Span span) {
        for (int other = 1; other <= count(); other++) {
            Span taken = other == session ? null : spanOf(other);
            if (taken == null) {
                continue;
            }
            Instant earliest = upToMinute(taken.end().plus(leastGap()));
            if (other < session && span.start().isBefore(earliest)) {
                return Optional.of("Session " + session + " must start " + gap() + "after session " + other
                        + " ends: not before " + time.moment(earliest) + ".");
            }
            Instant latest = taken.start().minus(leastGap());
            if (other > session && span.end().isAfter(latest)) {
                return Optional.of("Session " + session + " must end " + gap() + "before session " + other
                        + " starts: not after " + time.moment(latest) + ".");
            }
        }
        return study.sessions().greatestGap().flatMap(most -> tooFarApart(session, span, most));
    }

    /** Once the greatest gap has passed, a late session is better than none. Its participant is flagged. */
    private Optional<String> tooFarApart(int session, Span span, Duration most) {
        String gap = " at most " + Decimals.format(most.toSeconds() / 3600.0, 2) + " h ";
        Span before = spanOf(session - 1);
        if (before != null) {
            Instant latest = before.end().plus(most);
            if (span.start().isAfter(latest) && latest.isAfter(time.now())) {
                return Optional.of("Session " + session + " must start" + gap + "after session " + (session - 1)
                        + " ends: not after " + time.moment(latest) + ".");
            }
        }
        return Optional.ofNullable(spanOf(session + 1))
                .map(next -> upToMinute(next.start().minus(most)))
                .filter(span.end()::isBefore)
                .map(earliest -> "Session " + session + " must end" + gap + "before session " + (session + 1)
                        + " starts: not before " + time.moment(earliest) + ".");
    }

    /** Why a session cannot start at this moment. The one before it may have run later than it was booked for. */
    Optional<String> obstacleTo(int session) {
        if (session == 1 || runs.containsKey(session)) {
            return Optional.empty();
        }
        Run before = runs.get(session - 1);
        if (before == null || !before.finished()) {
            return Optional.of("Session " + (session - 1) + " is not finished yet.");
        }
        Instant earliest = before.span().end().plus(leastGap());
        return earliest.isAfter(time.now())
                ? Optional.of("The least gap after session " + (session - 1) + " lasts until "
                        + time.moment(upToMinute(earliest)) + ".")
                : Optional.empty();
    }

    private boolean isFinished(int session) {
        Run run = runs.get(session);
        return run != null && run.finished();
    }

    private boolean isSettled(int session) {
        return isFinished(session) || current(session).isPresent();
    }

    /** A booking whose time passed without a finished session does not count: that session needs another. */
    private Optional<Booking> current(int session) {
        return bookings.stream()
                .filter(booking -> booking.session() == session)
                .filter(booking -> booking.isAheadAt(time.now()) || booking.state() == Booking.State.RUNNING)
                .findFirst();
    }

    /** What happened counts before what was planned, and a session that overruns lasts until now. */
    private @Nullable Span spanOf(int session) {
        Run run = runs.get(session);
        Span booked = current(session).map(Booking::span).orElse(null);
        if (run == null) {
            return booked;
        }
        return run.finished()
                        || booked == null
                        || booked.end().isBefore(run.span().end())
                ? run.span()
                : new Span(run.span().start(), booked.end());
    }

    private String gap() {
        if (leastGap().isZero()) {
            return "";
        }
        long minutes = leastGap().plusSeconds(59).toMinutes();
        return "at least " + (minutes % 60 == 0 ? minutes / 60 + " h " : minutes + " min ");
    }

    private static Instant upToMinute(Instant time) {
        return time.plusSeconds(60).minusNanos(1).truncatedTo(ChronoUnit.MINUTES);
    }
}
