package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Forms;

/** The list of participants with its forms, and a page for each. */
@Controller
@RequestMapping("/studies/{id}")
class ParticipantPages {
    private static final int PAGE_SIZE = 100;

    private final Studies studies;
    private final Participants participants;
    private final Enrolments enrolments;

    ParticipantPages(Studies studies, Participants participants, Enrolments enrolments) {
        this.studies = studies;
        this.participants = participants;
        this.enrolments = enrolments;
    }

    @GetMapping("/participants")
    String list(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        model.addAttribute("protocol", studies.current(id));
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        List<Participant> all = participants.of(id, cohorts.shown());
        int pages = Math.max(1, (all.size() + PAGE_SIZE - 1) / PAGE_SIZE);
        int shown = Math.max(1, Math.min(pages, page));
        model.addAttribute("cohorts", cohorts)
                .addAttribute(
                        "participants", all.subList((shown - 1) * PAGE_SIZE, Math.min(all.size(), shown * PAGE_SIZE)))
                .addAttribute("page", shown)
                .addAttribute("pages", pages)
                .addAttribute("orders", new OrderNames(studies, id));
        return "participants";
    }

    @PostMapping("/participants")
    String add(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam Optional<Integer> count,
            @RequestParam Optional<MultipartFile> roster,
            @RequestParam Optional<String> codes,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        Cohort into = Cohort.named(cohort);
        String form = roster.isPresent() ? "roster" : codes.isPresent() ? "codes" : "count";
        try {
            List<String> added;
            String columns = "";
            if (roster.isPresent()) {
                Roster read = Roster.fromTable("The roster", roster.get().getBytes());
                added = enrolments.enrol(id, into, read);
                columns = listed(" Columns in the downloads: ", read.exportedColumns())
                        + listed(" Kept out of them, as contact details: ", read.contactColumns());
            } else if (codes.isPresent()) {
                added = enrolments.enrol(id, into, Roster.fromLines("The list", codes.get()));
            } else {
                added = enrolments.generate(id, into, count.orElse(0));
            }
            next.addFlashAttribute("notice", "Added " + added.size() + " to the " + cohort + " cohort." + columns)
                    .addAttribute("cohort", cohort);
            return "redirect:/studies/{id}/participants";
        } catch (BadInputException e) {
            Forms.redisplay(e, model, response).addAttribute("form", form).addAttribute("codes", codes.orElse(""));
            return list(id, Optional.of(cohort), 1, model);
        }
    }

    private static String listed(String lead, List<String> columns) {
        return columns.isEmpty() ? "" : lead + String.join(", ", columns) + ".";
    }

    /** The code is a parameter, since it may hold characters that a path cannot. */
    @GetMapping("/participant")
    String show(@PathVariable String id, @RequestParam String code, Model model) {
        Participant participant = participants.find(id, code);
        model.addAttribute("protocol", studies.current(id))
                .addAttribute("participant", participant)
                .addAttribute("contact", participants.contact(participant))
                .addAttribute("orders", new OrderNames(studies, id));
        return "participant";
    }

    @PostMapping("/withdrawals")
    String withdraw(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam String reason,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            participants.withdraw(id, code, reason);
        } catch (BadInputException e) {
            Forms.redisplay(e, model, response).addAttribute("reason", reason);
            return show(id, code, model);
        }
        next.addFlashAttribute(
                        "notice", code + " is withdrawn. Their data is kept, uncounted, and their order is free again.")
                .addAttribute("cohort", participants.find(id, code).cohort().label());
        return "redirect:/studies/{id}/participants";
    }
}
