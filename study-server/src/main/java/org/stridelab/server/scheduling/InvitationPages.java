package org.stridelab.server.scheduling;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Formats;
import org.stridelab.server.web.Reply;

/** A study's open slots, and the links by which its participants book them. */
@Controller
record InvitationPages(
        Slots slots,
        Invitations invitations,
        Bookings bookings,
        Choices choices,
        Studies studies,
        Participants participants,
        Formats formats,
        LabTime time) {
    private static final String SLOTS = "/studies/{id}/slots";

    @GetMapping("/schedule/slots")
    String chooseStudy(Viewer viewer, Reply reply) {
        List<Studies.Summary> own = choices.studiesOf(viewer);
        reply.with("studies", own);
        return own.size() == 1 ? "redirect:/studies/" + own.get(0).id() + "/slots" : "slot-studies";
    }

    @GetMapping(SLOTS)
    String page(@PathVariable String id, Viewer viewer, Reply reply) {
        return show(id, withTerms(id, usualSeries()), viewer, reply);
    }

    @PostMapping(SLOTS)
    String open(@PathVariable String id, @RequestParam Map<String, String> given, Viewer viewer, Reply reply) {
        Fields fields = new Fields(given);
        int sessions = studies.current(id).study().sessions().count();
        int session = fields.has("session") ? fields.number("session", 1, sessions) : 0;
        UUID station = fields.station();
        String experimenter = fields.experimenter();
        List<Span> spans = SlotSeries.read(fields, time);
        try {
            if (fields.isSound()) {
                int opened = slots.open(id, session, station, experimenter, spans);
                String skipped =
                        " Left out, because they overlap slots that were there: " + (spans.size() - opened) + ".";
                reply.notice("Opened " + formats.count(opened, "slot") + "." + (opened < spans.size() ? skipped : ""));
                return "redirect:" + SLOTS;
            }
        } catch (Objection objection) {
            fields.refuse(objection);
        }
        return show(id, withTerms(id, fields), viewer, reply);
    }

    /** {@code which} is a slot's id, a day, or "all". */
    @PostMapping(SLOTS + "/close")
    String close(@PathVariable String id, @RequestParam String which, Reply reply) {
        int closed = slots.close(
                id,
                slot -> List.of("all", slot.id().toString(), dayOf(slot).toString())
                        .contains(which));
        reply.notice("Closed " + formats.count(closed, "slot") + ". Bookings stay as they are.");
        return "redirect:" + SLOTS;
    }

    @PostMapping(SLOTS + "/terms")
    String setTerms(@PathVariable String id, @RequestParam Map<String, String> given, Viewer viewer, Reply reply) {
        Fields fields = usualSeries()
                .set("directions", given.getOrDefault("directions", "").replace("\r\n", "\n"))
                .set("noticeH", given.getOrDefault("noticeH", ""));
        String directions = fields.text("directions");
        if (directions.length() > Invitations.Terms.LONGEST_DIRECTIONS || directions.contains("\0")) {
            fields.refuse(
                    "directions",
                    "Enter plain text of at most " + Invitations.Terms.LONGEST_DIRECTIONS + " characters.");
        }
        int noticeH = fields.number("noticeH", 0, Invitations.Terms.MAX_NOTICE_H);
        if (!fields.isSound()) {
            return show(id, fields, viewer, reply);
        }
        invitations.setTerms(id, reply.edit("terms", new Invitations.Terms(directions, noticeH).byLabel()));
        reply.notice("The booking page is saved.");
        return "redirect:" + SLOTS;
    }

    @GetMapping("/studies/{id}/booking-links.csv")
    void links(
            @PathVariable String id, @RequestParam(defaultValue = "real") String cohort, HttpServletResponse response)
            throws IOException {
        Map<String, String> links = invitations.linksOf(id, Cohort.named(cohort));
        String server = formats.serverAddress();
        String name = id + "-" + cohort + "-booking-links.csv";
        String what = "the booking links of the " + cohort + " cohort";
        CsvRows csv = new CsvRows(Downloads.begin(response, "text/csv;charset=UTF-8", name, what), true);
        csv.row(List.of("code", "cohort", "link"));
        links.forEach(
                (code, path) -> csv.text(code).text(cohort).text(server + path).endRow());
        csv.finish();
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/bookings")
    String ofParticipant(@PathVariable String id, @RequestParam String code, Viewer viewer, Reply reply) {
        viewer.requireToRun(id);
        Participant participant = participants.find(id, code);
        reply.with("study", id)
                .with("code", participant.code())
                .with("bookings", bookings.of(participant.id()))
                .with("link", invitations.linkOf(id, code).orElse(null))
                .with("hasSlots", slots.ahead(id, null).stream().anyMatch(Slots.Slot::isFree));
        return "participant-bookings :: bookings";
    }

    @PostMapping("/studies/{id}/participant/booking-link")
    String renew(@PathVariable String id, @RequestParam String code, Reply reply) {
        invitations.renew(id, code);
        reply.notice("The booking link is renewed. The old one no longer works.")
                .query("code", code);
        return "redirect:/studies/{id}/participant";
    }

    private String show(String id, Fields fields, Viewer viewer, Reply reply) {
        Protocol protocol = studies.current(id);
        List<Slots.Slot> ahead = slots.ahead(id, null);
        choices.offer(protocol.study(), viewer, fields, reply);
        choices.offerStations(fields, reply);
        reply.with("protocol", protocol)
                .with("terms", invitations.termsOf(id).byLabel())
                .with("weekdays", DayOfWeek.values())
                .with("free", ahead.stream().filter(Slots.Slot::isFree).count())
                .with(
                        "days",
                        ahead.stream().collect(Collectors.groupingBy(this::dayOf, TreeMap::new, Collectors.toList())));
        fields.show(reply);
        return "slots";
    }

    private LocalDate dayOf(Slots.Slot slot) {
        return time.dateOf(slot.seat().span().start());
    }

    /** Office hours in the next two weeks. */
    private Fields usualSeries() {
        Fields fields = new Fields(Map.of("from", "09:00", "to", "17:00", "gap", "15"))
                .set("first", time.today().plusDays(1))
                .set("last", time.today().plusWeeks(2));
        EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY).forEach(day -> fields.set(day.name(), "on"));
        return fields;
    }

    private Fields withTerms(String study, Fields fields) {
        Invitations.Terms terms = invitations.termsOf(study);
        return fields.set("directions", terms.directions()).set("noticeH", terms.noticeH());
    }
}
