package org.stridelab.server.visits;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.wire.Visit;
import org.stridelab.server.browser.StationPage;
import org.stridelab.server.consent.ConsentDesk;
import org.stridelab.server.participants.SelfService;
import org.stridelab.server.web.Formats;
import org.stridelab.server.web.JsonReplies;
import org.stridelab.server.web.Reply;

/** The pages behind a visitor's personal link. Each says how things stand, and not what has just happened. */
@Controller
@RequestMapping("/p/visit/{token}")
record PersonalPages(
        Visits visits,
        StudyLinks links,
        ConsentDesk desk,
        SelfService selfService,
        StationPage stationPage,
        Formats formats) {

    private static final String BACK = "redirect:/p/visit/{token}";

    @GetMapping
    String show(@PathVariable String token, Reply reply) {
        return visits.find(token).map(now -> show(now, reply)).orElseGet(() -> JoinPages.gone(reply));
    }

    @PostMapping("/consent")
    String consent(
            @PathVariable String token,
            @RequestParam(defaultValue = "") String shown,
            @RequestParam(defaultValue = "") String answer,
            Reply reply) {
        Visitor visitor = visits.find(token).map(Visits.Current::visitor).orElse(null);
        if (visitor == null) {
            return JoinPages.gone(reply);
        }
        if (!answer.matches("agree|decline")) {
            return show(token, reply.status(HttpStatus.BAD_REQUEST).with("refusal", Phrase.CHOOSE_ONE));
        }
        return desk.answerAtHome(visitor.study(), visitor.code(), shown, answer.equals("agree"))
                ? BACK
                : show(token, reply.status(HttpStatus.CONFLICT).with("refusal", Phrase.CONSENT_CHANGED));
    }

    @PostMapping("/advice")
    String confirmAdvice(@PathVariable String token, @RequestParam int session, Reply reply) {
        return visits.confirmAdvice(token, session) ? BACK : JoinPages.gone(reply);
    }

    /** A session whose data is not all here has its page too, since that sends what the browser still holds. */
    @GetMapping("/session/{number}")
    String station(@PathVariable String token, @PathVariable int number, Reply reply) {
        Visits.Current now = visits.find(token).orElse(null);
        if (now == null
                || now.stage().session() != number
                || !EnumSet.of(Stage.Kind.READY, Stage.Kind.UNSENT)
                        .contains(now.stage().kind())) {
            return BACK;
        }
        Visitor visitor = now.visitor();
        Study study = now.protocol().study();
        boolean simulated = now.participant().cohort() == Cohort.SIMULATED;
        reply.with("language", study.language());
        if (!simulated) {
            reply.with("back", visitor.path())
                    .with("backWords", study.language().say(Phrase.STOP_FOR_NOW));
        }
        return stationPage.show(
                reply,
                study.title(),
                new Visit(
                        "visit",
                        visitor.study(),
                        visitor.code(),
                        visitor.station(),
                        Visitor.secretOf(token),
                        simulated,
                        visitor.path(),
                        visitor.sessionPath(number) + "/standing"));
    }

    @GetMapping("/session/{number}/standing")
    void standing(@PathVariable String token, @PathVariable int number, HttpServletResponse response)
            throws IOException {
        JsonReplies.message(response, visits.standing(token, number));
    }

    @PostMapping("/withdrawal")
    String withdraw(@PathVariable String token, @RequestParam(defaultValue = "false") boolean sick, Reply reply) {
        return visits.withdraw(token, sick) ? BACK : JoinPages.gone(reply);
    }

    @PostMapping("/erasure")
    String erase(@PathVariable String token, Reply reply) {
        Visits.Current now = visits.find(token).orElse(null);
        if (now == null) {
            return JoinPages.gone(reply);
        }
        selfService.erase(now.participant());
        reply.query("station", now.visitor().station().toString());
        return "redirect:" + links.of(now.participant()).path() + "/erased";
    }

    private String show(Visits.Current now, Reply reply) {
        Visitor visitor = now.visitor();
        Stage stage = now.stage();
        if (now.participant().cohort() == Cohort.SIMULATED && stage.kind() == Stage.Kind.READY) {
            return "redirect:" + visitor.sessionPath(stage.session());
        }
        Study study = now.protocol().study();
        study.consent()
                .ifPresent(consent -> reply.with("consent", consent).with("shown", ConsentDesk.fingerprint(consent)));
        reply.with("language", study.language())
                .with("title", study.title())
                .with("sessionCount", study.sessions().count())
                .with("link", links.of(now.participant()))
                .with("visitor", visitor)
                .with("stage", stage)
                .with(
                        "toQuest",
                        QuestLaunch.of(formats.serverAddress() + visitor.path()).orElse(null))
                .with("completion", visits.completion(now).orElse(null));
        return "visit";
    }
}
