package org.stridelab.server.consent;

import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Reply;

/** Marking a change of the consent text as a mere correction. */
@Controller
record CorrectionRoutes(ConsentTexts texts) {
    @PostMapping("/studies/{id}/consent-corrections/{version}")
    String mark(@PathVariable String id, @PathVariable int version, Viewer viewer, Reply reply) {
        texts.markCorrection(id, version, viewer.name());
        reply.notice("The change in protocol version " + version
                + " is logged as a mere correction. Nobody is asked again because of it.");
        return "redirect:/studies/{id}";
    }

    @PostMapping("/api/v1/studies/{id}/consent-corrections/{version}")
    ResponseEntity<Void> markByApi(@PathVariable String id, @PathVariable int version, Viewer viewer) {
        texts.markCorrection(id, version, viewer.name());
        return ResponseEntity.noContent().build();
    }
}
