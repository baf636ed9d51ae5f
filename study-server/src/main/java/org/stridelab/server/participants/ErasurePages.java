package org.stridelab.server.participants;

import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** Says what an erasure deletes, asks for the code before doing it, and then shows how far it has got. */
@Controller
record ErasurePages(
        Studies studies, Participants participants, Erasures erasures, ErasedJournals journals, DatabasePurge purge) {
    record ErasureRequest(String participant) {}

    /** {@code journals} are those that stations still have to delete. */
    record Erased(String participant, List<ErasedJournals.Line> journals) {}

    @GetMapping("/studies/{id}/erasure")
    String show(@PathVariable String id, @RequestParam String code, Reply reply) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        reply.with("protocol", protocol)
                .with("participant", participant)
                .with("codeAfter", new Erasure(participant.id(), id, participant.code()).codeAfter())
                .with("journals", journals.of(participant.id()))
                .with("inFile", purge.isDueFor(participant.id()))
                .with("purgeFailure", purge.failure());
        return "erasure";
    }

    @PostMapping("/studies/{id}/erasure")
    String erase(
            @PathVariable String id,
            @RequestParam String code,
            @RequestParam(defaultValue = "") String confirmation,
            Reply reply) {
        try {
            reply.query("code", erasures.erase(id, code, confirmation).code());
            return "redirect:/studies/{id}/erasure";
        } catch (BadInputException | Refusal e) {
            FieldErrors.show("confirmation", e, reply).with("confirmation", confirmation);
            return show(id, code, reply);
        }
    }

    @PostMapping("/api/v1/studies/{id}/erasures")
    @ResponseBody
    Erased erase(@PathVariable String id, @RequestBody ErasureRequest request) {
        Participant left = erasures.erase(id, request.participant(), request.participant());
        return new Erased(left.code(), journals.of(left.id()));
    }
}
