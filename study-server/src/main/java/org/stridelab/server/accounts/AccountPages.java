package org.stridelab.server.accounts;

import java.security.Principal;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;

/** The login form and the page of API tokens. */
@Controller
class AccountPages {
    private final ApiTokens tokens;

    AccountPages(ApiTokens tokens) {
        this.tokens = tokens;
    }

    @GetMapping("/login")
    String login() {
        return "login";
    }

    @GetMapping("/tokens")
    String tokens(Principal user, Model model) {
        model.addAttribute("tokens", tokens.of(user.getName()));
        return "tokens";
    }

    @PostMapping("/tokens")
    String create(@RequestParam String name, Principal user, RedirectAttributes next) {
        try {
            next.addFlashAttribute("secret", tokens.create(user.getName(), name));
        } catch (BadInputException e) {
            next.addFlashAttribute("problems", e.problems()).addFlashAttribute("name", name);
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
