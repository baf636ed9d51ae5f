package org.stridelab.server.consent;

import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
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

/** The participant's side of giving consent, behind a one-time link. */
@Controller
@RequestMapping("/p/consent/{token}")
class ConsentFormPages {
    private final Studies studies;
    private final ConsentLinks links;
    private final ConsentDesk desk;

    ConsentFormPages(Studies studies, ConsentLinks links, ConsentDesk desk) {
        this.studies = studies;
        this.links = links;
        this.desk = desk;
    }

    @GetMapping
    String show(@PathVariable String token, Model model, HttpServletResponse response) {
        ConsentLinks.Link link = links.find(token).orElse(null);
        Study study =
                links.studyOf(token).map(id -> studies.current(id).study()).orElse(null);
        model.addAttribute("language", study == null ? Language.ENGLISH : study.language());
        if (link == null || study == null || study.consent().isEmpty()) {
            response.setStatus(HttpStatus.NOT_FOUND.value());
            model.addAttribute("state", "gone");
            return "consent-form";
        }
        Consent consent = study.consent().orElseThrow();
        Boolean agreed = link.agreed();
        model.addAttribute("state", agreed == null ? "open" : agreed ? "agreed" : "declined")
                .addAttribute("studyTitle", study.title())
                .addAttribute("code", link.code())
                .addAttribute("consent", consent)
                .addAttribute("shown", ConsentDesk.fingerprint(consent));
        return "consent-form";
    }

    @PostMapping
    String answer(
            @PathVariable String token,
            @RequestParam(defaultValue = "") String shown,
            @RequestParam(defaultValue = "") String answer,
            Model model,
            HttpServletResponse response) {
        if (!answer.matches("agree|decline")) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            model.addAttribute("refusal", Phrase.CHOOSE_ONE);
            return show(token, model, response);
        }

        if (!desk.answer(token, shown, answer.equals("agree"))) {
            response.setStatus(HttpStatus.CONFLICT.value());
            model.addAttribute("refusal", Phrase.CONSENT_CHANGED);
            return show(token, model, response);
        }
        return "redirect:/p/consent/{token}";
    }
}
