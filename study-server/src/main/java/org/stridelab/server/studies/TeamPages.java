package org.stridelab.server.studies;

import jakarta.servlet.http.HttpServletResponse;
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
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Refusal;

/** The members of a study. */
@Controller
@RequestMapping("/studies/{id}/team")
class TeamPages {
    private static final String BACK = "redirect:/studies/{id}/team";

    private final Studies studies;
    private final Teams teams;

    TeamPages(Studies studies, Teams teams) {
        this.studies = studies;
        this.teams = teams;
    }

    @GetMapping
    String show(@PathVariable String id, Model model) {
        model.addAttribute("protocol", studies.current(id))
                .addAttribute("members", teams.membersOf(id))
                .addAttribute("candidates", teams.candidatesFor(id));
        return "team";
    }

    @PostMapping
    String add(
            @PathVariable String id,
            @RequestParam(defaultValue = "") String username,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        String title = studies.current(id).study().title();
        try {
            teams.add(id, username);
        } catch (Refusal e) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            model.addAttribute(
                    "errors",
                    Map.of("username", username.isEmpty() ? "Choose an account." : String.valueOf(e.getMessage())));
            return show(id, model);
        }
        next.addFlashAttribute("notice", username + " now finds “" + title + "” among their studies.");
        return BACK;
    }

    @PostMapping("/remove")
    String remove(@PathVariable String id, @RequestParam String username, Viewer viewer, RedirectAttributes next) {
        try {
            teams.remove(id, username, viewer);
        } catch (Refusal e) {
            next.addFlashAttribute("refusal", e.getMessage());
            return BACK;
        }
        if (username.equals(viewer.name()) && !viewer.isAdministrator()) {
            return "redirect:/";
        }
        next.addFlashAttribute("notice", username + " is no longer in the team.");
        return BACK;
    }
}
