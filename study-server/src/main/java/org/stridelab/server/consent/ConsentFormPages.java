package org.stridelab.server.consent;

import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.study.Consent;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** The participant's side of giving consent, behind a one-time link. */
@Controller
@RequestMapping("/p/consent/{token}")
record ConsentFormPages(Studies studies, ConsentLinks links, ConsentDesk desk) {
    @GetMapping
    String show(@PathVariable String token, Reply reply) {
        ConsentLinks.Link link = links.find(token).orElse(null);
        Study study = link == null ? null : studies.current(link.study()).study();
        reply.with("language", study == null ? Language.ENGLISH : study.language());
        if (link == null
                || study == null
                || !links.isAlive(link)
                || study.consent().isEmpty()) {
            reply.status(HttpStatus.NOT_FOUND).with("state", "gone");
            return "consent-form";
        }
        Consent consent = study.consent().orElseThrow();
        Boolean agreed = link.agreed();
        reply.with("state", agreed == null ? "open" : agreed ? "agreed" : "declined")
                .with("studyTitle", study.title())
                .with("code", link.code())
                .with("consent", consent)
                .with("shown", ConsentDesk.fingerprint(consent));
        return "consent-form";
    }

    @PostMapping
    String answer(
            @PathVariable String token,
            @RequestParam(defaultValue = "") String shown,
            @RequestParam(defaultValue = "") String answer,
            Reply reply) {
        if (!answer.matches("agree|decline")) {
            reply.status(HttpStatus.BAD_REQUEST).with("refusal", Phrase.CHOOSE_ONE);
            return show(token, reply);
        }

        if (!desk.answer(token, shown, answer.equals("agree"))) {
            reply.status(HttpStatus.CONFLICT).with("refusal", Phrase.CONSENT_CHANGED);
            return show(token, reply);
        }
        return "redirect:/p/consent/{token}";
    }
}
