package org.stridelab.server.scheduling;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** What a participant can see and do with their private link. Its reasons are worded for them, and name nobody else. */
@Service
record SelfBooking(
        Invitations invitations,
        Scheduler scheduler,
        Slots slots,
        Bookings bookings,
        Studies studies,
        Participants participants,
        LabTime time,
        Sql sql) {
    /**
     * @param booked their bookings that are still ahead
     * @param cancelled those that would be ahead, and that nothing has replaced
     * @param moving the one of these for which they want another time
     * @param session the session that {@code seats} are for; 0 if there is none to book
     * @param seats the free ones that suit it, earliest first
     */
    record Offer(
            Study study,
            Participant participant,
            String directions,
            List<Booking> booked,
            List<Booking> cancelled,
            @Nullable Booking moving,
            int session,
            List<Seat> seats) {}

    /** {@code change} is the id of the booking to move; anything else offers the next session. */
    Offer offer(String token, String change) {
        Invitations.Holder holder = invitations.holderOf(token);
        Study study = studies.current(holder.study()).study();
        Participant participant = participants.find(holder.study(), holder.code());
        Invitations.Terms terms = invitations.termsOf(holder.study());
        Timeline timeline = scheduler.timeline(study, participant.id());
        if (Scheduler.barOn(participant).isPresent()) {
            return new Offer(
                    study, participant, terms.directions(), List.of(), timeline.cancelled(), null, 0, List.of());
        }
        List<Booking> booked = timeline.bookings().stream()
                .filter(booking -> booking.isAheadAt(time.now()))
                .toList();
        // A participant changes a booking only before it begins.
        Booking moving = booked.stream()
                .filter(booking -> booking.state() == Booking.State.BOOKED
                        && booking.id().toString().equals(change))
                .findFirst()
                .orElse(null);
        int session = moving == null ? timeline.nextToBook().orElse(0) : moving.session();
        Instant earliest = time.now().plus(Duration.ofHours(terms.noticeH()));
        List<Seat> seats = session == 0
                ? List.of()
                : slots.ahead(study.id(), moving == null ? null : moving.id()).stream()
                        .filter(slot -> slot.isFree() && slot.suits(session))
                        .map(Slots.Slot::seat)
                        .filter(seat -> seat.span().start().isAfter(earliest))
                        .filter(seat -> moving == null
                                || !seat.span().start().equals(moving.span().start()))
                        .filter(seat ->
                                timeline.objectionTo(session, seat.span()).isEmpty())
                        .toList();
        return new Offer(study, participant, terms.directions(), booked, timeline.cancelled(), moving, session, seats);
    }

    /** Books any free seat that starts then. A button that is pressed twice books once. */
    void choose(String token, String change, String session, String start) {
        sql.inTransaction(() -> {
            Offer offer = lockedOffer(token, change);
            if (offer.booked().stream()
                    .anyMatch(booking -> session.equals(String.valueOf(booking.session()))
                            && start.equals(booking.span().start().toString()))) {
                return;
            }
            Booking moving = offer.moving();
            if (!session.equals(String.valueOf(offer.session())) || (moving == null && !change.isEmpty())) {
                throw new Objection(
                        "start", "That page was out of date, so nothing was changed. This is how things stand.");
            }
            Seat seat = offer.seats().stream()
                    .filter(free -> free.span().start().toString().equals(start))
                    .findFirst()
                    .orElseThrow(
                            () -> new Objection("start", "Sorry, that time is no longer free. Please choose another."));
            try {
                if (moving == null) {
                    scheduler.book(
                            offer.study().id(), offer.participant().code(), OptionalInt.of(offer.session()), seat);
                } else {
                    scheduler.move(offer.study().id(), moving.id(), moving.revision(), seat);
                }
            } catch (Objection forStaff) {
                throw new Objection("start", "Sorry, that time cannot be booked any more. Please choose another.");
            }
        });
    }

    void cancel(String token, String id) {
        sql.inTransaction(() -> {
            Offer offer = lockedOffer(token, id);
            Booking booking = offer.moving();
            if (booking != null) {
                scheduler.cancel(booking.study(), booking.id());
            } else if (own(offer.participant(), id).state() != Booking.State.CANCELLED) {
                throw new Objection(
                        "booking", "This booking cannot be cancelled here any more. Please tell the study's team.");
            }
        });
    }

    Booking own(Participant participant, String id) {
        return bookings.of(participant.id()).stream()
                .filter(booking -> booking.id().toString().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("You have no such booking."));
    }

    private Offer lockedOffer(String token, String change) {
        scheduler.lock(invitations.holderOf(token).study());
        return offer(token, change);
    }
}
