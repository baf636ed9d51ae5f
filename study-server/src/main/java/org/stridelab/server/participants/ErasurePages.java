package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Says what an erasure deletes and what it cannot reach, and asks for the code before doing it. */
@Controller
@RequestMapping("/studies/{id}/erasure")
class ErasurePages {
    private final Studies studies;
    private final Participants participants;
    private final Erasures erasures;

    ErasurePages(Studies studies, Participants participants, Erasures erasures) {
        this.studies = studies;
        this.participants = participants;
        this.erasures = erasures;
    }

    @GetMapping
    String show(@PathVariable String id, @RequestParam String code, Model model) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        model.addAttribute("protocol", protocol).addAttribute("participant", participant);
        if (participant.status() != Participant.Status.ERASED) {
            model.addAttribute("journals", erasures.journals(participant));
        }
        return "erasure";
    }

    @PostMapping
    String erase(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String confirmation,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            next.addFlashAttribute("journals", erasures.erase(id, code, confirmation))
                    .addFlashAttribute("notice", code + " is erased from this server.")
                    .addAttribute("code", code);
            return "redirect:/studies/{id}/erasure";
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("confirmation", e, model, response).addAttribute("confirmation", confirmation);
            return show(id, code, model);
        }
    }
}
