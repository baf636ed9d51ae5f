package org.stridelab.server.scheduling;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Reply;

/** A booking's calendar file, and the experimenter's feed. */
@Controller
record CalendarPages(Feeds feeds, Bookings bookings) {
    @GetMapping("/studies/{id}/bookings/{booking}/calendar.ics")
    void file(@PathVariable String id, @PathVariable UUID booking, HttpServletResponse response) throws IOException {
        byte[] file = CalendarFile.forStaff(bookings.find(id, booking));
        Downloads.begin(response, CalendarFile.TYPE, id + "-booking.ics", "a booking's calendar file")
                .write(file);
    }

    @GetMapping("/schedule/feed")
    String page(Viewer viewer, Reply reply) {
        reply.with("feed", feeds.pathOf(viewer.name()).orElse(null));
        return "calendar-feed";
    }

    @PostMapping("/schedule/feed")
    String renew(Viewer viewer, Reply reply) {
        boolean first = feeds.pathOf(viewer.name()).isEmpty();
        feeds.renew(viewer.name());
        reply.notice(first ? "Your feed is ready." : "Your feed has a new address. The old one no longer works.");
        return "redirect:/schedule/feed";
    }

    @GetMapping("/p/calendar/{token}.ics")
    void feed(@PathVariable String token, HttpServletResponse response) throws IOException {
        byte[] file = feeds.read(token);
        response.setContentType(CalendarFile.TYPE);
        response.getOutputStream().write(file);
    }
}
