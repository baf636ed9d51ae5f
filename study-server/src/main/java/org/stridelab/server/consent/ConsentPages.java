package org.stridelab.server.consent;

import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.util.UriComponentsBuilder;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The experimenter's side of taking consent. */
@Controller
@RequestMapping("/studies/{id}/consent")
record ConsentPages(Studies studies, Participants participants, Consents consents, ConsentDesk desk) {
    /** One who has declined is asked again only if the experimenter says so. */
    @GetMapping
    String show(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "false") boolean again,
            Viewer viewer,
            Reply reply) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        List<Consents.Answer> answers = consents.answers(participant);
        boolean declined =
                !again && !answers.isEmpty() && !answers.get(answers.size() - 1).agreed();
        reply.with("protocol", protocol)
                .with("participant", participant)
                .with("answers", answers)
                .with("declined", declined)
                .with("lifetimeH", ConsentLinks.LIFETIME.toHours());
        protocol.study().consent().ifPresent(consent -> {
            reply.with("consent", consent).with("shown", ConsentDesk.fingerprint(consent));
            if (!declined) {
                desk.link(id, code, viewer.name()).ifPresent(token -> reply.with("token", token));
            }
        });
        return "consent";
    }

    /** The waiting page asks this every second, and is loaded again once there is an answer that it has not seen. */
    @GetMapping("/answers")
    ResponseEntity<Void> watch(@PathVariable String id, @RequestParam String code, @RequestParam int seen) {
        Participant participant = participants.find(id, code);
        if (!participant.hasLeft() && consents.answers(participant).size() == seen) {
            return ResponseEntity.noContent().build();
        }
        String page = UriComponentsBuilder.fromPath("/studies/{id}/consent")
                .query("code={code}")
                .encode()
                .buildAndExpand(id, participant.code())
                .toUriString();
        return ResponseEntity.noContent().header("HX-Redirect", page).build();
    }

    @PostMapping
    String recordPaper(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String shown,
            @RequestParam(defaultValue = "false") boolean signed,
            Viewer viewer,
            Reply reply) {
        if (!signed) {
            reply.errors(Map.of("signed", "Tick this once you have the signed form."));
            return show(id, code, true, viewer, reply);
        }
        try {
            desk.recordPaper(id, code, shown, viewer.name());
        } catch (Refusal e) {
            reply.refused(e).with("refusal", e.getMessage());
            return show(id, code, true, viewer, reply);
        }
        reply.query("code", code);
        return "redirect:/studies/{id}/consent";
    }
}
