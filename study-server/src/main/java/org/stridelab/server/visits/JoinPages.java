package org.stridelab.server.visits;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Formats;
import org.stridelab.server.web.Reply;

/** The page of a study's link, which checks the equipment and then enrols. A GET enrols nobody. */
@Controller
@RequestMapping("/p/join/{token}")
record JoinPages(
        Studies studies,
        StudyLinks links,
        Visitors visitors,
        Arrivals arrivals,
        Abandonments abandonments,
        Formats formats) {

    @GetMapping
    String show(@PathVariable String token, @RequestParam Map<String, String> parameters, Reply reply) {
        StudyLink link = links.find(token).orElse(null);
        if (link == null) {
            return gone(reply);
        }
        Recruit recruit = Recruit.in(parameters);
        Optional<Visitor> known = visitors.of(link, recruit);
        if (known.isPresent()) {
            return "redirect:" + known.get().path();
        }
        Study study = studies.current(link.study()).study();
        String path = link.path() + recruit.asQuery();
        reply.with("language", study.language())
                .with("title", study.title())
                .with("link", link)
                .with("path", path)
                .with("recruited", !recruit.parameters().isEmpty())
                .with("toQuest", QuestLaunch.of(formats.serverAddress() + path).orElse(null))
                .with("obstacle", arrivals.obstacle(link, study).orElse(null));
        return "join";
    }

    @PostMapping
    String enrol(
            @PathVariable String token,
            @RequestParam Map<String, String> sent,
            HttpServletRequest request,
            Reply reply) {
        StudyLink link = links.find(token).orElse(null);
        if (link == null) {
            return gone(reply);
        }
        abandonments.settle(link);
        Arrivals.Arrival arrival = new Arrivals.Arrival(
                sent.getOrDefault("input", ""),
                sent.getOrDefault("device", ""),
                Recruit.in(sent),
                request.getRemoteAddr());
        try {
            return "redirect:" + arrivals.enrol(link, arrival).path();
        } catch (Arrivals.TurnedAway e) {
            return show(token, sent, reply.status(e.status).with("refusal", e.why));
        }
    }

    /** Here, since the personal link is gone by now. The page's script deletes what the browser has kept for that station. */
    @GetMapping("/erased")
    String confirmErasure(@PathVariable String token, @RequestParam(defaultValue = "") String station, Reply reply) {
        return links.find(token)
                .map(link -> {
                    reply.with("language", studies.current(link.study()).study().language())
                            .with("link", link)
                            .with("station", station);
                    return "visit-ended";
                })
                .orElseGet(() -> gone(reply));
    }

    /** The console's error page would send a participant to a login. */
    static String gone(Reply reply) {
        reply.status(HttpStatus.NOT_FOUND).with("language", Language.ENGLISH);
        return "visit-ended";
    }
}
