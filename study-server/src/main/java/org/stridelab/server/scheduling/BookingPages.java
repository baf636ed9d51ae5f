package org.stridelab.server.scheduling;

import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;

/** The form that books a session, and a booking's own page. */
@Controller
class BookingPages {
    private static final String BOOKING = "/studies/{id}/bookings/{booking}";

    private final Scheduler scheduler;
    private final Bookings bookings;
    private final Choices choices;
    private final Studies studies;
    private final Participants participants;
    private final LabTime time;

    BookingPages(
            Scheduler scheduler,
            Bookings bookings,
            Choices choices,
            Studies studies,
            Participants participants,
            LabTime time) {
        this.scheduler = scheduler;
        this.bookings = bookings;
        this.choices = choices;
        this.studies = studies;
        this.participants = participants;
        this.time = time;
    }

    @GetMapping("/schedule/book")
    String form(@RequestParam Map<String, String> given, Viewer viewer, Model model, HttpServletResponse response) {
        return showForm(new SeatForm(new Fields(given).suggest("date", time.today()), time), viewer, model, response);
    }

    @PostMapping("/schedule/book")
    String book(
            @RequestParam Map<String, String> given,
            Viewer viewer,
            Model model,
            HttpServletResponse response,
            RedirectAttributes next) {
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
                return toWeekOf(made.get(), " is booked for ", next);
            }
        } catch (Objection objection) {
            fields.refuse(objection);
        }
        return showForm(form, viewer, model, response);
    }

    @GetMapping(BOOKING)
    String booking(
            @PathVariable String id,
            @PathVariable UUID booking,
            Viewer viewer,
            Model model,
            HttpServletResponse response) {
        Booking found = bookings.find(id, booking);
        return showBooking(found, SeatForm.of(found, time), viewer, model, response);
    }

    @PostMapping(BOOKING + "/move")
    String move(
            @PathVariable String id,
            @PathVariable UUID booking,
            @RequestParam Map<String, String> given,
            Viewer viewer,
            Model model,
            HttpServletResponse response,
            RedirectAttributes next) {
        Fields fields = new Fields(given);
        SeatForm form = new SeatForm(fields, time);
        int revision = fields.number("revision", 0, Integer.MAX_VALUE);
        try {
            Optional<Booking> moved = form.read().map(seat -> scheduler.move(id, booking, revision, seat));
            if (moved.isPresent()) {
                return toWeekOf(moved.get(), " is now booked for ", next);
            }
        } catch (Objection objection) {
            fields.refuse(objection);
        }
        return showBooking(bookings.find(id, booking), form, viewer, model, response);
    }

    @PostMapping(BOOKING + "/{change:cancel|no-show|restore}")
    String change(
            @PathVariable String id,
            @PathVariable UUID booking,
            @PathVariable String change,
            @RequestParam(defaultValue = "") String from,
            Viewer viewer,
            Model model,
            HttpServletResponse response,
            RedirectAttributes next) {
        try {
            next.addFlashAttribute(
                    "notice",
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
            return showBooking(found, form, viewer, model, response);
        }
    }

    private String showForm(SeatForm form, Viewer viewer, Model model, HttpServletResponse response) {
        Fields fields = form.fields();
        List<Studies.Summary> own = choices.studiesOf(viewer);
        if (own.size() == 1) {
            fields.suggest("study", own.get(0).id());
        }
        if (own.stream().anyMatch(study -> study.id().equals(fields.text("study")))) {
            offerParticipants(studies.current(fields.text("study")).study(), viewer, fields, model);
        }
        choices.offerStations(fields, model);
        fields.show(model.addAttribute("studies", own).addAttribute("seat", form), response);
        return "book";
    }

    private void offerParticipants(Study study, Viewer viewer, Fields fields, Model model) {
        List<Participant> bookable = Stream.of(Cohort.values())
                .flatMap(cohort -> participants.of(study.id(), cohort).stream())
                .filter(participant -> Scheduler.barOn(participant).isEmpty())
                .toList();
        bookable.stream()
                .filter(participant -> participant.code().equals(fields.text("code")))
                .findFirst()
                .ifPresent(participant -> scheduler
                        .timeline(study, participant.id())
                        .nextToBook()
                        .ifPresent(session -> fields.suggest("minutes", Choices.minutesFor(study, session))));
        choices.offer(study, viewer, fields, model);
        model.addAttribute("participants", bookable);
    }

    private String showBooking(
            Booking booking, SeatForm form, Viewer viewer, Model model, HttpServletResponse response) {
        choices.offer(studies.current(booking.study()).study(), viewer, form.fields(), model);
        choices.offerStations(form.fields(), model);
        form.fields().show(model.addAttribute("booking", booking).addAttribute("seat", form), response);
        return "booking";
    }

    private String toWeekOf(Booking booking, String verb, RedirectAttributes next) {
        next.addFlashAttribute(
                        "notice",
                        booking.code() + verb + time.when(booking.span()) + " on " + booking.stationName() + ".")
                .addAttribute("week", time.dateOf(booking.span().start()).toString());
        return "redirect:/schedule";
    }
}
