package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import java.util.Map;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;

/** The page of one's own API tokens. */
@Controller
class TokenPages {
    private final ApiTokens tokens;

    TokenPages(ApiTokens tokens) {
        this.tokens = tokens;
    }

    @GetMapping("/tokens")
    String tokens(Principal user, Model model) {
        model.addAttribute("tokens", tokens.of(user.getName()));
        return "tokens";
    }

    @PostMapping("/tokens")
    String create(
            @RequestParam(defaultValue = "") String name,
            Principal user,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        try {
            next.addFlashAttribute("secret", tokens.create(user.getName(), name));
        } catch (BadInputException e) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            model.addAttribute("errors", Map.of("name", "Say in 1 to 80 characters what the token is for."))
                    .addAttribute("name", name);
            return tokens(user, model);
        }
        return "redirect:/tokens";
    }

    @PostMapping("/tokens/{id}/revoke")
    String revoke(@PathVariable UUID id, Principal user, RedirectAttributes next) {
        tokens.revoke(user.getName(), id);
        next.addFlashAttribute("notice", "The token no longer works.");
        return "redirect:/tokens";
    }
}
