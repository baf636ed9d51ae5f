package org.stridelab.server.scheduling;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The page behind a participant's private link. It says how things stand and not what just happened, so it is true whenever it is loaded. */
@Controller
record GuestPages(SelfBooking selfBooking, LabTime time) {
    private static final String PAGE = "/p/book/{token}";

    @GetMapping(PAGE)
    String page(@PathVariable String token, @RequestParam(defaultValue = "") String change, Reply reply) {
        SelfBooking.Offer offer = selfBooking.offer(token, change);
        // Two stations that are free at one time are one choice.
        Map<Instant, Span> times = new LinkedHashMap<>();
        offer.seats().forEach(seat -> times.putIfAbsent(seat.span().start(), seat.span()));
        Map<LocalDate, List<Span>> days = times.values().stream()
                .collect(Collectors.groupingBy(span -> time.dateOf(span.start()), TreeMap::new, Collectors.toList()));
        reply.with("offer", offer).with("path", Invitations.pathOf(token)).with("days", days);
        return "self-booking";
    }

    @PostMapping(PAGE)
    String choose(
            @PathVariable String token,
            @RequestParam(defaultValue = "") String change,
            @RequestParam(defaultValue = "") String session,
            @RequestParam(defaultValue = "") String start,
            Reply reply) {
        try {
            selfBooking.choose(token, change, session, start);
            return "redirect:" + PAGE;
        } catch (Objection objection) {
            return refused(token, change, objection, reply);
        }
    }

    @PostMapping(PAGE + "/cancel")
    String cancel(@PathVariable String token, @RequestParam(defaultValue = "") String booking, Reply reply) {
        try {
            selfBooking.cancel(token, booking);
            return "redirect:" + PAGE;
        } catch (Objection objection) {
            return refused(token, "", objection, reply);
        }
    }

    @GetMapping(PAGE + "/{booking}.ics")
    void calendarFile(@PathVariable String token, @PathVariable String booking, HttpServletResponse response)
            throws IOException {
        SelfBooking.Offer offer = selfBooking.offer(token, "");
        byte[] file = CalendarFile.forParticipant(selfBooking.own(offer.participant(), booking), offer.directions());
        Downloads.begin(response, CalendarFile.TYPE, "booking.ics", "").write(file);
    }

    /** The console's error page would send a participant to a login. */
    @ExceptionHandler
    ModelAndView deadLink(Refusal refusal) {
        return new ModelAndView(
                "self-booking", Map.of("refusal", String.valueOf(refusal.getMessage())), HttpStatus.NOT_FOUND);
    }

    private String refused(String token, String change, Objection objection, Reply reply) {
        reply.status(HttpStatus.CONFLICT);
        return page(token, change, reply.with("refusal", objection.reason()));
    }
}
