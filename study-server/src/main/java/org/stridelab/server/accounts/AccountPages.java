package org.stridelab.server.accounts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The administrator's list of accounts, and a page for each. */
@Controller
@RequestMapping("/accounts")
record AccountPages(Accounts accounts, Passwords passwords, Teams teams, Credentials credentials) {
    private static final String BACK = "redirect:/accounts/{name}";
    private static final String NO_ROLE = "Choose administrator, experimenter or analyst.";

    @GetMapping
    String list(Reply reply) {
        reply.with("accounts", accounts.all())
                .with("studies", teams.studiesByAccount())
                .with("roles", Role.values());
        return "accounts";
    }

    @PostMapping
    String create(
            @RequestParam(defaultValue = "") String username,
            @RequestParam(defaultValue = "") String role,
            @RequestParam(defaultValue = "") String password,
            Reply reply) {
        String name = Account.tidy(username);
        Map<String, String> errors = new HashMap<>();
        if (!Account.isName(name)) {
            errors.put("username", "Use up to 40 of a to z, 0 to 9 and . _ - @, and begin with a letter or a digit.");
        }
        if (Role.named(role).isEmpty()) {
            errors.put("role", NO_ROLE);
        }
        if (!password.isEmpty()) {
            Passwords.objection(password, name).ifPresent(objection -> errors.put("password", objection));
        }
        if (errors.isEmpty()) {
            String chosen = password.isEmpty() ? Passwords.generate() : password;
            try {
                accounts.create(name, Role.named(role).orElseThrow(), passwords.hash(chosen));
                reply.notice("The account is created.")
                        .flash("secret", password.isEmpty() ? chosen : null)
                        .query("name", name);
                return BACK;
            } catch (Refusal taken) {
                errors.put("username", String.valueOf(taken.getMessage()));
            }
        }
        reply.errors(errors).with("username", username).with("chosenRole", role);
        return list(reply);
    }

    @GetMapping("/{name}")
    String show(@PathVariable String name, Reply reply) {
        reply.with("account", accounts.get(name))
                .with("studies", teams.studiesByAccount().getOrDefault(name, List.of()))
                .with("roles", Role.values());
        return "account";
    }

    @PostMapping("/{name}/role")
    String changeRole(
            @PathVariable String name, @RequestParam(defaultValue = "") String role, Viewer viewer, Reply reply) {
        try {
            Role chosen = Role.named(role).orElseThrow(() -> Refusal.conflict(NO_ROLE));
            Role now = accounts.changeRole(name, reply.edit("role", Map.of("Role", chosen.label())));
            reply.notice(name + " is now an " + now.label() + ".");
        } catch (Refusal e) {
            return refuse(name, "role", e, reply);
        }

        // Whoever has stepped down can no longer see this page.
        return name.equals(viewer.name()) ? "redirect:/account" : BACK;
    }

    @PostMapping("/{name}/password")
    String resetPassword(@PathVariable String name, Viewer viewer, Reply reply) {
        if (name.equals(viewer.name())) {
            // They would be logged out before they could read it.
            return refuse(name, "password", Refusal.conflict("Change your own on your own page."), reply);
        }
        String password = Passwords.generate();
        credentials.reset(name, passwords.hash(password));
        reply.notice(name + " is logged out everywhere, and their API tokens and calendar feed no longer work.")
                .flash("secret", password);
        return BACK;
    }

    @PostMapping("/{name}/disable")
    String disable(@PathVariable String name, Reply reply) {
        try {
            accounts.setDisabled(name, true);
        } catch (Refusal e) {
            return refuse(name, "disable", e, reply);
        }
        reply.notice(name + " is logged out, and their password and tokens no longer work.");
        return BACK;
    }

    @PostMapping("/{name}/enable")
    String enable(@PathVariable String name, Reply reply) {
        accounts.setDisabled(name, false);
        reply.notice("The password and the tokens of " + name + " work again.");
        return BACK;
    }

    private String refuse(String name, String field, Refusal why, Reply reply) {
        reply.refused(why).with("errors", Map.of(field, String.valueOf(why.getMessage())));
        return show(name, reply);
    }
}
