package org.stridelab.server.answers;

import jakarta.servlet.http.HttpServletResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The participant's pages for a questionnaire. They work without scripts, which only add the saving of each answer at once. */
@Controller
@RequestMapping("/p")
class AnswerPages {
    private static final String END = "answered";

    private final BrowserAnswers answers;

    AnswerPages(BrowserAnswers answers) {
        this.answers = answers;
    }

    @GetMapping("/answer/{token}")
    String show(@PathVariable String token, Model model, HttpServletResponse response) {
        return render(token, Map.of(), model, response);
    }

    /** Answers with why the answer was not saved, or with nothing. */
    @PostMapping("/answer/{token}/item")
    ResponseEntity<String> save(@PathVariable String token, @RequestParam String item, @RequestParam String answer) {
        Optional<Map<String, String>> errors = answers.save(token, item, answer);
        String why = errors.map(found -> found.getOrDefault(item, ""))
                .orElse("This link is no longer open. Please ask the experimenter.");
        return ResponseEntity.status(
                        errors.isEmpty()
                                ? HttpStatus.NOT_FOUND
                                : why.isEmpty() ? HttpStatus.OK : HttpStatus.BAD_REQUEST)
                .contentType(new MediaType(MediaType.TEXT_PLAIN, StandardCharsets.UTF_8))
                .body(why);
    }

    @PostMapping("/answer/{token}")
    String handIn(
            @PathVariable String token,
            @RequestParam Map<String, String> typed,
            Model model,
            HttpServletResponse response) {
        Optional<BrowserAnswers.Verdict> verdict = answers.handIn(token, typed);
        if (verdict.isPresent() && verdict.get().errors().isEmpty()) {
            return "redirect:" + verdict.get().next().map("/p/answer/"::concat).orElse("/p/answered");
        }
        response.setStatus(HttpStatus.BAD_REQUEST.value());
        verdict.ifPresent(refused -> model.addAttribute("errors", refused.errors()));
        return render(token, typed, model, response);
    }

    @GetMapping("/answered")
    String thank() {
        return END;
    }

    private String render(String token, Map<String, String> typed, Model model, HttpServletResponse response) {
        Optional<BrowserAnswers.Sheet> sheet = answers.sheet(token);
        if (sheet.isEmpty()) {
            response.setStatus(HttpStatus.NOT_FOUND.value());
            model.addAttribute("closed", true);
            return END;
        }
        sheet.get().answers().putAll(typed);
        model.addAttribute("sheet", sheet.get()).addAttribute("address", "/p/answer/" + token);
        return "answer";
    }
}
