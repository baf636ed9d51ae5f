package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Says what an erasure deletes, asks for the code before doing it, and then shows how far it has got. */
@Controller
class ErasurePages {
    record ErasureRequest(String participant) {}

    /** {@code journals} are those that stations still have to delete. */
    record Erased(String participant, List<ErasedJournals.Line> journals) {}

    private final Studies studies;
    private final Participants participants;
    private final Erasures erasures;
    private final ErasedJournals journals;
    private final DatabasePurge purge;

    ErasurePages(
            Studies studies,
            Participants participants,
            Erasures erasures,
            ErasedJournals journals,
            DatabasePurge purge) {
        this.studies = studies;
        this.participants = participants;
        this.erasures = erasures;
        this.journals = journals;
        this.purge = purge;
    }

    @GetMapping("/studies/{id}/erasure")
    String show(@PathVariable String id, @RequestParam String code, Model model) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        model.addAttribute("protocol", protocol)
                .addAttribute("participant", participant)
                .addAttribute("codeAfter", new Erasure(participant.id(), id, participant.code()).codeAfter())
                .addAttribute("journals", journals.of(participant.id()))
                .addAttribute("inFile", purge.isDueFor(participant.id()))
                .addAttribute("purgeFailure", purge.failure());
        return "erasure";
    }

    @PostMapping("/studies/{id}/erasure")
    String erase(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String confirmation,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            next.addAttribute("code", erasures.erase(id, code, confirmation).code());
            return "redirect:/studies/{id}/erasure";
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("confirmation", e, model, response).addAttribute("confirmation", confirmation);
            return show(id, code, model);
        }
    }

    @PostMapping("/api/v1/studies/{id}/erasures")
    @ResponseBody
    Erased erase(@PathVariable String id, @RequestBody ErasureRequest request) {
        Participant left = erasures.erase(id, request.participant(), request.participant());
        return new Erased(left.code(), journals.of(left.id()));
    }
}
