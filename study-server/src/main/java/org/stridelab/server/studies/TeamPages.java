package org.stridelab.server.studies;

import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The members of a study. */
@Controller
@RequestMapping("/studies/{id}/team")
record TeamPages(Studies studies, Teams teams) {
    private static final String BACK = "redirect:/studies/{id}/team";

    @GetMapping
    String show(@PathVariable String id, Reply reply) {
        reply.with("protocol", studies.current(id))
                .with("members", teams.membersOf(id))
                .with("candidates", teams.candidatesFor(id));
        return "team";
    }

    @PostMapping
    String add(@PathVariable String id, @RequestParam(defaultValue = "") String username, Reply reply) {
        String title = studies.current(id).study().title();
        try {
            teams.add(id, username);
        } catch (Refusal e) {
            reply.errors(
                    Map.of("username", username.isEmpty() ? "Choose an account." : String.valueOf(e.getMessage())));
            return show(id, reply);
        }
        reply.notice(username + " now finds “" + title + "” among their studies.");
        return BACK;
    }

    @PostMapping("/remove")
    String remove(@PathVariable String id, @RequestParam String username, Viewer viewer, Reply reply) {
        try {
            teams.remove(id, username, viewer);
        } catch (Refusal e) {
            reply.flash("refusal", e.getMessage());
            return BACK;
        }
        if (username.equals(viewer.name()) && !viewer.isAdministrator()) {
            return "redirect:/";
        }
        reply.notice(username + " is no longer in the team.");
        return BACK;
    }
}
