package org.stridelab.server.answers;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.server.web.ContentPolicy;
import org.stridelab.server.web.Reply;
import tools.jackson.databind.json.JsonMapper;

/** The participant's pages for a questionnaire. They work without scripts, which only add the saving of each answer at once. */
@Controller
@RequestMapping("/p")
record AnswerPages(BrowserAnswers answers) {
    private static final String END = "answered";

    @GetMapping("/answer/{token}")
    String show(@PathVariable String token, Reply reply) {
        return render(token, Map.of(), reply);
    }

    /** Answers with nothing, with why the answer was not saved, or with the newer one that stands (409). */
    @PostMapping("/answer/{token}/item")
    ResponseEntity<String> save(
            @PathVariable String token,
            @RequestParam String item,
            @RequestParam String answer,
            @RequestParam(defaultValue = "0") long waitedMs,
            @RequestParam MultiValueMap<String, String> sent) {
        List<String> known = sent.getOrDefault("known", List.of());
        BrowserAnswers.Given given = new BrowserAnswers.Given(item, answer, Duration.ofMillis(waitedMs), known);
        BrowserAnswers.SaveResult reply = answers.save(token, given)
                .orElseGet(() -> new BrowserAnswers.SaveResult(
                        HttpStatus.NOT_FOUND, answers.languageOf(token).say(Phrase.CLOSED_MEANWHILE)));
        return ResponseEntity.status(reply.status())
                .contentType(new MediaType(MediaType.TEXT_PLAIN, StandardCharsets.UTF_8))
                .body(reply.text());
    }

    @PostMapping("/answer/{token}")
    String handIn(@PathVariable String token, @RequestParam Map<String, String> typed, Reply reply) {
        Map<String, String> changes = reply.edit("answers", typed).changes();
        Optional<BrowserAnswers.Verdict> verdict = answers.handIn(token, changes);
        if (verdict.isPresent() && verdict.get().errors().isEmpty()) {
            return "redirect:" + verdict.get().next().map("/p/answer/"::concat).orElse("/p/answered/" + token);
        }
        reply.status(HttpStatus.BAD_REQUEST);
        verdict.ifPresent(refused -> reply.with("errors", refused.errors()));
        return render(token, changes, reply.with("finishing", true));
    }

    @GetMapping("/answered/{token}")
    String thank(@PathVariable String token, Reply reply) {
        ContentPolicy.FRAMED.applyTo(reply.response());
        reply.with("language", answers.languageOf(token));
        return END;
    }

    private String render(String token, Map<String, String> typed, Reply reply) {
        ContentPolicy.FRAMED.applyTo(reply.response());
        reply.with("language", answers.languageOf(token));
        Optional<BrowserAnswers.OpenForm> form = answers.openForm(token);
        if (form.isEmpty()) {
            reply.status(HttpStatus.NOT_FOUND).with("closed", true);
            return END;
        }
        Map<String, String> fields = new HashMap<>(form.get().answers());
        fields.putAll(typed);
        reply.with("fields", fields)
                .with(
                        "stored",
                        JsonMapper.shared().writeValueAsString(form.get().answers()))
                .with("form", form.get())
                .with("address", "/p/answer/" + token);
        return "answer";
    }
}
