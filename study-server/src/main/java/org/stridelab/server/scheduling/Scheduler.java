package org.stridelab.server.scheduling;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.participants.Withdrawal;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.stations.StationBoard;
import org.stridelab.server.studies.Archiving;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Makes and changes bookings, one change at a time, so that nobody and nothing is booked twice. */
@Service
record Scheduler(
        Bookings bookings,
        Studies studies,
        Participants participants,
        StationBoard stations,
        Teams teams,
        LabTime time,
        Audit audit,
        Sql sql) {
    /** Why a participant cannot be booked at all. */
    static Optional<String> barOn(Participant participant) {
        return participant.status() == Participant.Status.ENROLLED || participant.status() == Participant.Status.STARTED
                ? Optional.empty()
                : Optional.of(participant.code() + " is " + participant.status().label() + ", and cannot be booked.");
    }

    /** The study, its participants and the whole schedule stay as they are until the transaction ends. */
    Study lock(String study) {
        Study locked = studies.lock(study).study();
        bookings.lock();
        return locked;
    }

    Timeline timeline(Study study, UUID participant) {
        return new Timeline(study, bookings.runsOf(participant), bookings.of(participant), time);
    }

    /** Without a session's number, it books the participant's next one. */
    Booking book(String studyId, String code, OptionalInt session, Seat seat) {
        return sql.inTransaction(() -> {
            Study study = lock(studyId);
            Participant participant = bookable(studyId, code);

            Timeline timeline = timeline(study, participant.id());
            int number = session.orElseGet(
                    () -> timeline.nextToBook().orElse(study.sessions().count()));
            timeline.requireOpen(participant.code(), number);
            requireRoom(studyId, timeline, number, seat, null);
            return logged("Made", bookings.find(studyId, bookings.add(participant.id(), number, seat)));
        });
    }

    /** {@code revision} is the one that the mover saw, so that nobody undoes a change without knowing of it. */
    Booking move(String studyId, UUID id, int revision, Seat seat) {
        return sql.inTransaction(() -> {
            Study study = lock(studyId);
            Booking booking = bookings.find(studyId, id);
            require(booking.isPending(), booking, "moved");
            if (booking.seat().equals(seat)) {
                return booking;
            }
            if (booking.revision() != revision) {
                throw new Objection(
                        "time",
                        "Somebody has meanwhile changed this booking to " + time.when(booking.span()) + " on "
                                + booking.stationName() + ". Move it again if you still want to.");
            }
            requireRoomAgain(study, booking, seat);
            bookings.move(id, seat);
            return logged("Moved", bookings.find(studyId, id));
        });
    }

    Booking cancel(String study, UUID id) {
        return sql.inTransaction(() -> {
            lock(study);
            Booking booking = bookings.find(study, id);
            require(booking.canBeCancelledAt(time.now()), booking, "cancelled");
            bookings.mark(id, Bookings.Standing.CANCELLED);
            return logged("Cancelled", booking);
        });
    }

    Booking markNoShow(String study, UUID id) {
        return sql.inTransaction(() -> {
            lock(study);
            Booking booking = bookings.find(study, id);
            if (booking.state() == Booking.State.BOOKED) {
                throw new Objection("booking", "This booking's time has not come yet. Cancel or move it instead.");
            }
            require(booking.isOverdue(), booking, "marked as a no-show");
            bookings.mark(id, Bookings.Standing.NO_SHOW);
            return logged("Noted a no-show for", booking);
        });
    }

    /** Undoes a cancellation or a no-show, if the seat is still free. */
    Booking restore(String studyId, UUID id) {
        return sql.inTransaction(() -> {
            Study study = lock(studyId);
            Booking booking = bookings.find(studyId, id);
            require(!booking.stands(), booking, "restored");
            requireRoomAgain(study, booking, booking.seat());
            bookings.mark(id, Bookings.Standing.BOOKED);
            return logged("Restored", booking);
        });
    }

    @EventListener
    void cancelWhatIsAheadOf(Withdrawal withdrawal) {
        bookings.lock();
        Instant now = time.now();
        for (Booking booking : bookings.of(withdrawal.participant())) {
            if (booking.stands()
                    && booking.state() != Booking.State.DONE
                    && (booking.span().start().isAfter(now) || booking.state() == Booking.State.LATE)) {
                bookings.mark(booking.id(), Bookings.Standing.CANCELLED);
            }
        }
    }

    @EventListener
    void refuseWhileSomebodyIsExpected(Archiving archiving) {
        bookings.lock();
        bookings.endingAfter(archiving.study(), time.now()).stream()
                .filter(Booking::isPending)
                .findFirst()
                .ifPresent(booking -> {
                    throw Refusal.conflict(booking.code() + " is booked for " + time.when(booking.span())
                            + ". Cancel the bookings ahead before you archive the study.");
                });
    }

    /** Returns the station's name. Refuses one that is not paired, and somebody who may not run the study. */
    String requireOffered(String study, UUID station, String experimenter) {
        StationBoard.Line paired = stations.find(station)
                .orElseThrow(() -> new Objection("station", "This station is not paired any more. Choose another."));
        if (!teams.experimentersOf(study).contains(experimenter)) {
            throw new Objection("experimenter", Wording.quote(experimenter) + " is not an experimenter of this study.");
        }
        return paired.name();
    }

    private Booking logged(String verb, Booking booking) {
        audit.record(
                verb + " the booking of session " + booking.session() + " on the station "
                        + Wording.quote(booking.stationName()),
                booking.study(),
                booking.code());
        return booking;
    }

    private Participant bookable(String study, String code) {
        studies.requireOpen(study);
        Participant participant;
        try {
            participant = participants.find(study, code);
        } catch (Refusal unknown) {
            throw new Objection("code", String.valueOf(unknown.getMessage()));
        }
        barOn(participant).ifPresent(reason -> {
            throw new Objection("code", reason);
        });
        return participant;
    }

    /** An old booking must not come back to life beside the one that replaced it. */
    private void requireRoomAgain(Study study, Booking booking, Seat seat) {
        bookable(study.id(), booking.code());
        Timeline timeline = timeline(study, booking.participant());
        timeline.without(booking).requireUnbooked(booking.code(), booking.session());
        requireRoom(study.id(), timeline, booking.session(), seat, booking.id());
    }

    private void requireRoom(String study, Timeline timeline, int session, Seat seat, @Nullable UUID own) {
        requireOffered(study, seat.station(), seat.experimenter());
        // The reasons name times only, since the other booking may be of a study that this user cannot see.
        for (Booking other : bookings.during(seat.span())) {
            Optional<Span> held = other.held().filter(seat.span()::overlaps);
            if (held.isEmpty() || other.id().equals(own)) {
                continue;
            }
            String when = time.when(held.get());
            if (other.seat().station().equals(seat.station())) {
                throw new Objection("station", other.stationName() + " is taken on " + when + ".");
            }
            if (other.seat().experimenter().equals(seat.experimenter())) {
                throw new Objection("experimenter", seat.experimenter() + " has another booking on " + when + ".");
            }
            if (timeline.bookings().stream().anyMatch(theirs -> theirs.id().equals(other.id()))) {
                throw new Objection("time", other.code() + " has another booking on " + when + ".");
            }
        }
        timeline.objectionTo(session, seat.span()).ifPresent(reason -> {
            throw new Objection("time", reason);
        });
    }

    private static void require(boolean allowed, Booking booking, String change) {
        if (!allowed) {
            throw new Objection(
                    "booking", "This booking is marked " + booking.state().label() + ", and cannot be " + change + ".");
        }
    }
}
