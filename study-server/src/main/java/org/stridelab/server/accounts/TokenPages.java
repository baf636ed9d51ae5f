package org.stridelab.server.accounts;

import java.security.Principal;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The page of one's own API tokens. */
@Controller
record TokenPages(ApiTokens tokens) {
    @GetMapping("/tokens")
    String tokens(Principal user, Reply reply) {
        reply.with("tokens", tokens.of(user.getName()));
        return "tokens";
    }

    @PostMapping("/tokens")
    String create(@RequestParam(defaultValue = "") String name, Principal user, Reply reply) {
        try {
            reply.flash("secret", tokens.create(user.getName(), name));
        } catch (Refusal e) {
            reply.errors(Map.of("name", String.valueOf(e.getMessage()))).with("name", name);
            return tokens(user, reply);
        }
        return "redirect:/tokens";
    }

    @PostMapping("/tokens/{id}/revoke")
    String revoke(@PathVariable UUID id, Principal user, Reply reply) {
        tokens.revoke(user.getName(), id);
        reply.notice("The token no longer works.");
        return "redirect:/tokens";
    }
}
