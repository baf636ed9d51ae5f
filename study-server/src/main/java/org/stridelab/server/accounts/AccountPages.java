package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.Refusal;

/** The administrator's list of accounts, and a page for each. */
@Controller
@RequestMapping("/accounts")
class AccountPages {
    private static final String BACK = "redirect:/accounts/{name}";
    private static final String NO_ROLE = "Choose administrator, experimenter or analyst.";

    private final Accounts accounts;
    private final Passwords passwords;
    private final Teams teams;
    private final Credentials credentials;

    AccountPages(Accounts accounts, Passwords passwords, Teams teams, Credentials credentials) {
        this.accounts = accounts;
        this.passwords = passwords;
        this.teams = teams;
        this.credentials = credentials;
    }

    @GetMapping
    String list(Model model) {
        model.addAttribute("accounts", accounts.all())
                .addAttribute("studies", teams.studiesByAccount())
                .addAttribute("roles", Role.values());
        return "accounts";
    }

    @PostMapping
    String create(
            @RequestParam(defaultValue = "") String username,
            @RequestParam(defaultValue = "") String role,
            @RequestParam(defaultValue = "") String password,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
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
                next.addFlashAttribute("notice", "The account is created.")
                        .addFlashAttribute("secret", password.isEmpty() ? chosen : null)
                        .addAttribute("name", name);
                return BACK;
            } catch (Refusal taken) {
                errors.put("username", String.valueOf(taken.getMessage()));
            }
        }
        response.setStatus(HttpStatus.BAD_REQUEST.value());
        model.addAttribute("errors", errors).addAttribute("username", username).addAttribute("chosenRole", role);
        return list(model);
    }

    @GetMapping("/{name}")
    String show(@PathVariable String name, Model model) {
        model.addAttribute("account", accounts.get(name))
                .addAttribute("studies", teams.studiesByAccount().getOrDefault(name, List.of()))
                .addAttribute("roles", Role.values());
        return "account";
    }

    @PostMapping("/{name}/role")
    String changeRole(
            @PathVariable String name,
            @RequestParam(defaultValue = "") String role,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletRequest request,
            HttpServletResponse response) {
        try {
            Role chosen = Role.named(role).orElseThrow(() -> Refusal.conflict(NO_ROLE));
            Role now = accounts.changeRole(name, Edit.of(request, "role", Map.of("Role", chosen.label())));
            next.addFlashAttribute("notice", name + " is now an " + now.label() + ".");
        } catch (Refusal e) {
            return refuse(name, "role", e, model, response);
        }

        // Whoever has stepped down can no longer see this page.
        return name.equals(viewer.name()) ? "redirect:/account" : BACK;
    }

    @PostMapping("/{name}/password")
    String resetPassword(
            @PathVariable String name,
            Viewer viewer,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        if (name.equals(viewer.name())) {
            // They would be logged out before they could read it.
            return refuse(name, "password", Refusal.conflict("Change your own on your own page."), model, response);
        }
        String password = Passwords.generate();
        credentials.reset(name, passwords.hash(password));
        next.addFlashAttribute(
                        "notice",
                        name + " is logged out everywhere, and their API tokens and calendar feed no longer work.")
                .addFlashAttribute("secret", password);
        return BACK;
    }

    @PostMapping("/{name}/disable")
    String disable(@PathVariable String name, Model model, RedirectAttributes next, HttpServletResponse response) {
        try {
            accounts.setDisabled(name, true);
        } catch (Refusal e) {
            return refuse(name, "disable", e, model, response);
        }
        next.addFlashAttribute("notice", name + " is logged out, and their password and tokens no longer work.");
        return BACK;
    }

    @PostMapping("/{name}/enable")
    String enable(@PathVariable String name, RedirectAttributes next) {
        accounts.setDisabled(name, false);
        next.addFlashAttribute("notice", "The password and the tokens of " + name + " work again.");
        return BACK;
    }

    private String refuse(String name, String field, Refusal why, Model model, HttpServletResponse response) {
        Forms.redisplay(why, model, response).addAttribute("errors", Map.of(field, String.valueOf(why.getMessage())));
        return show(name, model);
    }
}
