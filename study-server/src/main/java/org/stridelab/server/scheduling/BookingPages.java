package org.stridelab.server.scheduling;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** The form that books a session, and a booking's own page. */
@Controller
record BookingPages(
        Scheduler scheduler,
        Bookings bookings,
        Choices choices,
        Studies studies,
        Participants participants,
        LabTime time) {
    private static final String BOOKING = "/studies/{id}/bookings/{booking}";

    @GetMapping("/schedule/book")
    String form(@RequestParam Map<String, String> given, Viewer viewer, Reply reply) {
        return showForm(new SeatForm(new Fields(given).suggest("date", time.today()), time), viewer, reply);
    }

    @PostMapping("/schedule/book")
    String book(@RequestParam Map<String, String> given, Viewer viewer, Reply reply) {
        Fields fields = new Fields(given);
        SeatForm form = new SeatForm(fields, time);
        String study = fields.text("study");
        if (choices.studiesOf(viewer).stream().noneMatch(own -> own.id().equals(study))) {
            fields.refuse("study", "Choose one of your studies.");
        }
        String code = fields.required("code", "Choose a participant.");
        OptionalInt session =
                fields.has("session") ? OptionalInt.of(fields.number("session", 1, 999)) : OptionalInt.empty();
        try {
            Optional<Booking> made = form.read().map(seat -> scheduler.book(study, code, session, seat));
            if (made.isPresent()) {
                return toWeekOf(made.get(), " is booked for ", reply);
            }
        } catch (Objection objection) {
            fields.refuse(objection);
        }
        return showForm(form, viewer, reply);
    }

    @GetMapping(BOOKING)
    String booking(@PathVariable String id, @PathVariable UUID booking, Viewer viewer, Reply reply) {
        Booking found = bookings.find(id, booking);
        return showBooking(found, SeatForm.of(found, time), viewer, reply);
    }

    @PostMapping(BOOKING + "/move")
    String move(
            @PathVariable String id,
            @PathVariable UUID booking,
            @RequestParam Map<String, String> given,
            Viewer viewer,
            Reply reply) {
        Fields fields = new Fields(given);
        SeatForm form = new SeatForm(fields, time);
        int revision = fields.number("revision", 0, Integer.MAX_VALUE);
        try {
            Optional<Booking> moved = form.read().map(seat -> scheduler.move(id, booking, revision, seat));
            if (moved.isPresent()) {
                return toWeekOf(moved.get(), " is now booked for ", reply);
            }
        } catch (Objection objection) {
            fields.refuse(objection);
        }
        return showBooking(bookings.find(id, booking), form, viewer, reply);
    }

    @PostMapping(BOOKING + "/{change:cancel|no-show|restore}")
    String change(
            @PathVariable String id,
            @PathVariable UUID booking,
            @PathVariable String change,
            @RequestParam(defaultValue = "") String from,
            Viewer viewer,
            Reply reply) {
        try {
            reply.notice(
                    switch (change) {
                        case "cancel" ->
                            "The booking of " + scheduler.cancel(id, booking).code()
                                    + " is cancelled, and its time is free again.";
                        case "no-show" -> scheduler.markNoShow(id, booking).code() + " is marked as a no-show.";
                        default ->
                            "The booking of " + scheduler.restore(id, booking).code() + " holds again.";
                    });
            return "redirect:" + (from.equals("today") ? "/today" : BOOKING);
        } catch (Objection objection) {
            Booking found = bookings.find(id, booking);
            SeatForm form = SeatForm.of(found, time);
            form.fields().refuse(new Objection("booking", objection.reason()));
            return showBooking(found, form, viewer, reply);
        }
    }

    private String showForm(SeatForm form, Viewer viewer, Reply reply) {
        Fields fields = form.fields();
        List<Studies.Summary> own = choices.studiesOf(viewer);
        if (own.size() == 1) {
            fields.suggest("study", own.get(0).id());
        }
        if (own.stream().anyMatch(study -> study.id().equals(fields.text("study")))) {
            offerParticipants(studies.current(fields.text("study")).study(), viewer, fields, reply);
        }
        choices.offerStations(fields, reply);
        fields.show(reply.with("studies", own).with("seat", form));
        return "book";
    }

    private void offerParticipants(Study study, Viewer viewer, Fields fields, Reply reply) {
        List<Participant> bookable = participants
                .all(study.id())
                .filter(participant -> Scheduler.barOn(participant).isEmpty())
                .toList();
        bookable.stream()
                .filter(participant -> participant.code().equals(fields.text("code")))
                .findFirst()
                .ifPresent(participant -> scheduler
                        .timeline(study, participant.id())
                        .nextToBook()
                        .ifPresent(session -> fields.suggest("minutes", Choices.minutesFor(study, session))));
        choices.offer(study, viewer, fields, reply);
        reply.with("participants", bookable);
    }

    private String showBooking(Booking booking, SeatForm form, Viewer viewer, Reply reply) {
        choices.offer(studies.current(booking.study()).study(), viewer, form.fields(), reply);
        choices.offerStations(form.fields(), reply);
        form.fields().show(reply.with("booking", booking).with("seat", form));
        return "booking";
    }

    private String toWeekOf(Booking booking, String verb, Reply reply) {
        reply.notice(booking.code() + verb + time.when(booking.span()) + " on " + booking.stationName() + ".")
                .query("week", time.dateOf(booking.span().start()).toString());
        return "redirect:/schedule";
    }
}
