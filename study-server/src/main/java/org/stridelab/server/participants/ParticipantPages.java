package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Refusal;

/** A participant's page, and its forms. The code is a parameter, since it may hold characters that a path cannot. */
@Controller
@RequestMapping("/studies/{id}")
class ParticipantPages {
    private static final String UNCOUNTED = " Their data is kept but not counted, and they hold no order.";

    private final Studies studies;
    private final Participants participants;
    private final Contacts contacts;
    private final Departures departures;
    private final Replacements replacements;
    private final Reservations reservations;
    private final Unenrolments unenrolments;

    ParticipantPages(
            Studies studies,
            Participants participants,
            Contacts contacts,
            Departures departures,
            Replacements replacements,
            Reservations reservations,
            Unenrolments unenrolments) {
        this.unenrolments = unenrolments;
        this.studies = studies;
        this.participants = participants;
        this.contacts = contacts;
        this.departures = departures;
        this.replacements = replacements;
        this.reservations = reservations;
    }

    @GetMapping("/participant")
    String show(@PathVariable String id, @RequestParam String code, Viewer viewer, Model model) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        model.addAttribute("protocol", protocol)
                .addAttribute("participant", participant)
                .addAttribute("causes", DepartureCause.offered())
                .addAttribute("history", departures.history(participant))
                .addAttribute(
                        "reserved", reservations.open(id, participant.cohort()).get(participant.id()))
                .addAttribute("replaces", participants.replaced(id).get(participant.id()))
                .addAttribute(
                        "replacedBy",
                        reservations.replacementOf(participant.id()).orElse(null))
                .addAttribute("orders", new OrderNames(studies, id));
        if (viewer.mayRun(id)) {
            Map<String, String> contact = contacts.of(participant);
            model.addAttribute("contact", contact)
                    .addAttribute("removable", unenrolments.isRemovable(id, participant))
                    .addAttribute(
                            "offer", replacements.offer(protocol, participant).orElse(null))
                    .mergeAttributes(Map.of("fields", Contacts.form(contact)));
        }
        return "participant";
    }

    @PostMapping("/contacts")
    String saveContact(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam MultiValueMap<String, String> form,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletRequest request,
            HttpServletResponse response) {
        List<String> labels = form.getOrDefault("label", List.of());
        List<String> values = form.getOrDefault("value", List.of());
        if (labels.isEmpty() || labels.size() != values.size()) {
            throw new BadInputException("The contact details", "each needs a label and a value");
        }
        List<Contacts.Field> fields = IntStream.range(0, labels.size())
                .mapToObj(at -> new Contacts.Field(labels.get(at), values.get(at)))
                .toList();
        Map<String, String> errors = new HashMap<>();
        Contacts.problems(fields).forEach((at, problem) -> errors.put("contact" + at, problem));
        if (!errors.isEmpty()) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            model.addAttribute("errors", errors).addAttribute("fields", fields).addAttribute("editing", true);
            return show(id, code, viewer, model);
        }
        contacts.save(id, code, Edit.of(request, "contact", Contacts.byLabel(fields)));
        return done(code, "The contact details are saved.", next);
    }

    @PostMapping("/withdrawals")
    String withdraw(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String cause,
            @RequestParam(defaultValue = "") String reason,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            departures.withdraw(id, code, Departures.cause(cause, reason), reason, viewer.name());
            return done(code, code + " is withdrawn." + UNCOUNTED, next);
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("reason", e, model, response)
                    .addAttribute("cause", cause)
                    .addAttribute("reason", reason);
            return show(id, code, viewer, model);
        }
    }

    @PostMapping("/exclusions")
    String exclude(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String cause,
            @RequestParam(defaultValue = "") String reason,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            departures.exclude(id, code, Departures.cause(cause, reason), reason, viewer.name());
            return done(code, code + " is excluded." + UNCOUNTED, next);
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("reason", e, model, response)
                    .addAttribute("cause", cause)
                    .addAttribute("reason", reason);
            return show(id, code, viewer, model);
        }
    }

    @PostMapping("/causes")
    String changeCause(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam String cause,
            Viewer viewer,
            RedirectAttributes next,
            HttpServletRequest request) {
        Edit edit = Edit.of(
                request, "cause", Map.of("Cause", DepartureCause.named(cause).label()));
        return done(
                code,
                "The cause is now: "
                        + departures.changeCause(id, code, edit, viewer.name()).words() + ".",
                next);
    }

    @PostMapping("/exclusions/cancel")
    String takeBackExclusion(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam String reason,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            String more = departures
                    .takeBackExclusion(id, code, reason, viewer.name())
                    .map(sentence -> " " + sentence)
                    .orElse("");
            return done(code, code + " is in the study again, and their data is counted." + more, next);
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("reason", e, model, response).addAttribute("reason", reason);
            return show(id, code, viewer, model);
        }
    }

    @PostMapping("/replacements")
    String replace(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String replacement,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            String chosen = replacements.replace(id, code, replacement);
            return done(chosen, chosen + " replaces " + code + ", whose order is reserved for them.", next);
        } catch (Refusal e) {
            FieldErrors.show("replacement", e, model, response);
            return show(id, code, viewer, model);
        }
    }

    @PostMapping("/replacements/cancel")
    String cancelReplacement(
            @PathVariable String id,
            @RequestParam String code,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            replacements.cancel(id, code);
            return done(code, code + " replaces nobody now, and the order is free.", next);
        } catch (Refusal e) {
            FieldErrors.show("replacement", e, model, response);
            return show(id, code, viewer, model);
        }
    }

    private static String done(String code, String notice, RedirectAttributes next) {
        next.addFlashAttribute("notice", notice).addAttribute("code", code);
        return "redirect:/studies/{id}/participant";
    }
}
