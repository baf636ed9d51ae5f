package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.Refusal;

/** The list of participants, with the forms that add to it. */
@Controller
@RequestMapping("/studies/{id}/participants")
class ParticipantListPages {
    /** Each part is empty where it lets everybody through. */
    record Filter(String search, String status) implements Predicate<Participant> {
        @Override
        public boolean test(Participant participant) {
            return ParticipantCode.keyOf(participant.code()).contains(ParticipantCode.keyOf(search))
                    && (status.isEmpty() || status.equals(participant.status().label()));
        }
    }

    private final Studies studies;
    private final Participants participants;
    private final Reservations reservations;
    private final Enrolments enrolments;
    private final RosterColumns columns;
    private final Unenrolments unenrolments;

    ParticipantListPages(
            Studies studies,
            Participants participants,
            Reservations reservations,
            Enrolments enrolments,
            RosterColumns columns,
            Unenrolments unenrolments) {
        this.unenrolments = unenrolments;
        this.columns = columns;
        this.studies = studies;
        this.participants = participants;
        this.reservations = reservations;
        this.enrolments = enrolments;
    }

    @GetMapping
    String list(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam(defaultValue = "") String search,
            @RequestParam(defaultValue = "") String status,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        Protocol protocol = studies.current(id);
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        List<Participant> all = participants.of(id, cohorts.shown());
        Map<UUID, Participant.Order> reserved = reservations.open(id, cohorts.shown());
        Filter filter = new Filter(search, status);
        Map<Participant.Status, Integer> flow = new EnumMap<>(Participant.Status.class);
        Stream.of(Participant.Status.values()).forEach(each -> flow.put(each, 0));
        all.forEach(participant -> flow.merge(participant.status(), 1, Integer::sum));
        model.addAttribute("protocol", protocol)
                .addAttribute("cohorts", cohorts)
                .addAttribute("size", all.size())
                .addAttribute("flow", flow)
                .addAttribute("columns", columns.of(id, all))
                .addAttribute("hasPrivateItems", studies.privateItems(id).any())
                .addAttribute("filter", filter)
                .addAttribute("page", ListPage.of(all.stream().filter(filter).toList(), page))
                .addAttribute("reserved", reserved)
                .addAttribute("replaced", participants.replaced(id))
                .addAttribute("verdict", new Balance(protocol, all, reserved).verdict())
                .addAttribute("orders", new OrderNames(studies, id));
        return "participants";
    }

    @PostMapping
    String add(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam(defaultValue = "") String count,
            @RequestParam Optional<MultipartFile> roster,
            @RequestParam Optional<String> codes,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        Cohort into = Cohort.named(cohort);
        try {
            if (roster.isPresent()) {
                RosterFile file = RosterFile.read(roster.get().getBytes(), Optional.empty(), columns.settled(id));
                return imported(id, cohort, file, file.notes(), next);
            }
            List<String> added = codes.isPresent()
                    ? enrolments.enrol(id, into, Roster.fromLines("The list", codes.get()))
                    : enrolments.generate(
                            id, into, count.strip().matches("\\d{1,9}") ? Integer.parseInt(count.strip()) : 0);
            return added(added, cohort, "", next);
        } catch (BadInputException e) {
            model.addAttribute("codes", codes.orElse("")).addAttribute("count", count);
            String field = roster.isPresent() ? "roster" : codes.isPresent() ? "codes" : "count";
            return refused(id, cohort, field, e, model, response);
        }
    }

    /** Without {@code last}, only the first. */
    @PostMapping("/remove")
    String remove(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam String first,
            @RequestParam(defaultValue = "") String last,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            Participant from = participants.find(id, first);
            int removed = unenrolments.remove(id, from, last.isBlank() ? from : participants.find(id, last));
            next.addFlashAttribute(
                            "notice",
                            "Removed " + removed + " from the " + from.cohort().label() + " cohort.")
                    .addAttribute("cohort", from.cohort().label());
            return "redirect:/studies/{id}/participants";
        } catch (Refusal e) {
            Forms.redisplay(e, model, response)
                    .addAttribute("removalRefusal", e.getMessage())
                    .addAttribute("first", first)
                    .addAttribute("last", last);
            return list(id, Optional.of(cohort), "", "", 1, model);
        }
    }

    @PostMapping("/private-columns")
    String makePrivate(
            @PathVariable String id,
            @RequestParam String column,
            @RequestParam(defaultValue = "real") String cohort,
            RedirectAttributes next) {
        columns.makePrivate(id, column);
        next.addFlashAttribute("notice", column + " is now a contact detail, and is in no further download.")
                .addAttribute("cohort", cohort);
        return "redirect:/studies/{id}/participants";
    }

    @PostMapping("/exported-columns")
    String export(
            @PathVariable String id,
            @RequestParam String column,
            @RequestParam(defaultValue = "real") String cohort,
            RedirectAttributes next) {
        columns.export(id, column);
        next.addFlashAttribute("notice", column + " is now in the downloads, and analysts see it.")
                .addAttribute("cohort", cohort);
        return "redirect:/studies/{id}/participants";
    }

    /** Enrols the roster's people, and leads back to the list. */
    String imported(String study, String cohort, RosterFile file, List<String> notes, RedirectAttributes next) {
        Roster roster = file.roster();
        return added(
                enrolments.enrol(study, Cohort.named(cohort), roster),
                cohort,
                listed(" Columns in the downloads: ", roster.exportedColumns())
                        + listed(" Kept out of them, as contact details: ", roster.contactColumns())
                        + notes.stream().map(note -> " " + note).collect(Collectors.joining()),
                next);
    }

    /** The list again, with the problems beside the field that they are about. */
    String refused(
            String study,
            String cohort,
            String field,
            BadInputException why,
            Model model,
            HttpServletResponse response) {
        Forms.redisplay(why, model, response).addAttribute("refusedField", field);
        return list(study, Optional.of(cohort), "", "", 1, model);
    }

    private static String added(List<String> codes, String cohort, String more, RedirectAttributes next) {
        next.addFlashAttribute("notice", "Added " + codes.size() + " to the " + cohort + " cohort." + more)
                .addAttribute("cohort", cohort);
        return "redirect:/studies/{id}/participants";
    }

    private static String listed(String lead, List<String> columns) {
        return columns.isEmpty() ? "" : lead + String.join(", ", columns) + ".";
    }
}
