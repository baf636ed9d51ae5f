package org.stridelab.server.studies;

import java.time.Instant;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Reply;

/** The forms that archive a study, bring it back, or remove it. */
@Controller
record RetirementPages(Retirements retirements) {
    @PostMapping("/studies/{id}/archive")
    String archive(@PathVariable String id, @RequestParam boolean archived, Reply reply) {
        retirements.setArchived(id, archived);
        if (!archived) {
            reply.notice("The study is open again.");
        }
        return "redirect:/studies/{id}";
    }

    @PostMapping("/studies/{id}/remove")
    String remove(@PathVariable String id, @RequestParam Instant created, Reply reply) {
        retirements.remove(id, created);
        reply.notice("The study " + id + " is removed.");
        return "redirect:/";
    }
}
