package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The pages on which people change their own password and API tokens. */
@Controller
record OwnAccountPages(Logins logins, Passwords passwords, Credentials credentials, ApiTokens tokens) {
    @GetMapping("/account")
    String own() {
        return "own-account";
    }

    @PostMapping("/account/password")
    String changePassword(
            @RequestParam(defaultValue = "") String current,
            @RequestParam(defaultValue = "") String password,
            @RequestParam(defaultValue = "") String again,
            @RequestParam(defaultValue = "false") boolean keepTokens,
            Reply reply,
            HttpServletRequest request) {
        String name = Viewer.of(request).name();
        Map<String, String> errors = new HashMap<>();
        try {
            logins.check(name, current, Origin.of(request));
        } catch (LockedException e) {
            errors.put("current", "There were too many wrong passwords. Wait a minute, then try again.");
        } catch (BadCredentialsException e) {
            errors.put("current", "This is not your present password.");
        }
        Passwords.objection(password, name).ifPresent(objection -> errors.put("password", objection));
        if (!again.equals(password)) {
            errors.put("again", "This differs from the new password above.");
        }
        if (!errors.isEmpty()) {
            reply.errors(errors).with("keepTokens", keepTokens);
            return own();
        }
        stayLoggedIn(credentials.change(name, passwords.hash(password), keepTokens), request, reply.response());
        reply.notice("Your password is changed, and your other browsers are logged out."
                + (keepTokens ? "" : " Any API tokens and calendar feed of yours no longer work."));
        return "redirect:/account";
    }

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

    /** Under a new session id, so that a copy of the old cookie is logged out with the rest. */
    private static void stayLoggedIn(Account account, HttpServletRequest request, HttpServletResponse response) {
        request.changeSessionId();
        SecurityContext context = SecurityContextHolder.createEmptyContext();
        context.setAuthentication(Login.of(account));
        new HttpSessionSecurityContextRepository().saveContext(context, request, response);
    }
}
