package org.stridelab.server.studies;

import java.time.Instant;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The forms that archive a study, bring it back, or remove it. */
@Controller
class RetirementPages {

    private final Retirements retirements;

    RetirementPages(Retirements retirements) {
        this.retirements = retirements;
    }

    @PostMapping("/studies/{id}/archive")
    String archive(@PathVariable String id, @RequestParam boolean archived, RedirectAttributes next) {
        retirements.setArchived(id, archived);
        if (!archived) {
            next.addFlashAttribute("notice", "The study is open again.");
        }
        return "redirect:/studies/{id}";
    }

    @PostMapping("/studies/{id}/remove")
    String remove(@PathVariable String id, @RequestParam Instant created, RedirectAttributes next) {
        retirements.remove(id, created);
        next.addFlashAttribute("notice", "The study " + id + " is removed.");
        return "redirect:/";
    }
}
