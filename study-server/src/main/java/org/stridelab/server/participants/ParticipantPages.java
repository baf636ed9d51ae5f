package org.stridelab.server.participants;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** A participant's page, and its forms. The code is a parameter, since it may hold characters that a path cannot. */
@Controller
@RequestMapping("/studies/{id}")
record ParticipantPages(
        Studies studies,
        Participants participants,
        Contacts contacts,
        Departures departures,
        Replacements replacements,
        Reservations reservations,
        Unenrolments unenrolments) {
    private static final String UNCOUNTED = " Their data is kept but not counted, and they hold no order.";

    @GetMapping("/participant")
    String show(@PathVariable String id, @RequestParam String code, Viewer viewer, Reply reply) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        reply.with("protocol", protocol)
                .with("participant", participant)
                .with("causes", DepartureCause.offered())
                .with("history", departures.history(participant))
                .with("reserved", reservations.open(id, participant.cohort()).get(participant.id()))
                .with("replaces", participants.replaced(id).get(participant.id()))
                .with("replacedBy", reservations.replacementOf(participant.id()).orElse(null))
                .with("orders", new OrderNames(studies, id));
        if (viewer.mayRun(id)) {
            Map<String, String> contact = contacts.of(participant);
            reply.with("contact", contact)
                    .with("removable", unenrolments.isRemovable(id, participant))
                    .with(
                            "candidates",
                            replacements.candidates(protocol, participant).orElse(null))
                    .values()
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
            Reply reply) {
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
            reply.errors(errors).with("fields", fields).with("editing", true);
            return show(id, code, viewer, reply);
        }
        contacts.save(id, code, reply.edit("contact", Contacts.byLabel(fields)));
        return done(code, "The contact details are saved.", reply);
    }

    @PostMapping("/{how:withdrawals|exclusions}")
    String leave(
            @PathVariable String id,
            @PathVariable String how,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String cause,
            @RequestParam(defaultValue = "") String reason,
            Viewer viewer,
            Reply reply) {
        try {
            if (how.equals("exclusions")) {
                departures.exclude(id, code, Departures.cause(cause, reason), reason, viewer.name());
                return done(code, code + " is excluded." + UNCOUNTED, reply);
            }
            departures.withdraw(id, code, Departures.cause(cause, reason), reason, viewer.name());
            return done(code, code + " is withdrawn." + UNCOUNTED, reply);
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("reason", e, reply).with("cause", cause).with("reason", reason);
            return show(id, code, viewer, reply);
        }
    }

    @PostMapping("/causes")
    String changeCause(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam String cause,
            Viewer viewer,
            Reply reply) {
        Edit edit =
                reply.edit("cause", Map.of("Cause", DepartureCause.named(cause).label()));
        DepartureCause now = departures.changeCause(id, code, edit, viewer.name());
        return done(code, "The cause is now: " + now.words() + ".", reply);
    }

    @PostMapping("/exclusions/cancel")
    String takeBackExclusion(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam String reason,
            Viewer viewer,
            Reply reply) {
        try {
            String more = departures.takeBackExclusion(id, code, reason, viewer.name());
            return done(code, code + " is in the study again, and their data is counted." + more, reply);
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("reason", e, reply).with("reason", reason);
            return show(id, code, viewer, reply);
        }
    }

    @PostMapping("/replacements")
    String replace(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String replacement,
            Viewer viewer,
            Reply reply) {
        try {
            String chosen = replacements.replace(id, code, replacement);
            return done(chosen, chosen + " replaces " + code + ", whose order is reserved for them.", reply);
        } catch (Refusal e) {
            FieldErrors.show("replacement", e, reply);
            return show(id, code, viewer, reply);
        }
    }

    @PostMapping("/replacements/cancel")
    String cancelReplacement(@PathVariable String id, @RequestParam String code, Viewer viewer, Reply reply) {
        try {
            replacements.cancel(id, code);
            return done(code, code + " replaces nobody now, and the order is free.", reply);
        } catch (Refusal e) {
            FieldErrors.show("replacement", e, reply);
            return show(id, code, viewer, reply);
        }
    }

    private static String done(String code, String notice, Reply reply) {
        reply.notice(notice).query("code", code);
        return "redirect:/studies/{id}/participant";
    }
}
