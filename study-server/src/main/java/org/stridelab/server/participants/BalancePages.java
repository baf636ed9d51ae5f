package org.stridelab.server.participants;

import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;

/** The live view of how evenly a cohort's groups and orders are used. */
@Controller
class BalancePages {
    private final Studies studies;
    private final Participants participants;
    private final Reservations reservations;

    BalancePages(Studies studies, Participants participants, Reservations reservations) {
        this.studies = studies;
        this.participants = participants;
        this.reservations = reservations;
    }

    @GetMapping("/studies/{id}/balance")
    String show(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam(defaultValue = "1") int page,
            @RequestHeader("HX-Request") Optional<String> refresh,
            Model model) {
        Protocol protocol = studies.current(id);
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        Balance balance =
                new Balance(protocol, participants.of(id, cohorts.shown()), reservations.open(id, cohorts.shown()));
        model.addAttribute("protocol", protocol)
                .addAttribute("cohorts", cohorts)
                .addAttribute("verdict", balance.verdict())
                .addAttribute("states", balance.states())
                .addAttribute("page", ListPage.of(balance.lines(), page))
                .addAttribute("positions", balance.positions())
                .addAttribute("unlisted", balance.unlisted())
                .addAttribute("earlier", balance.earlier());
        return refresh.isPresent() ? "balance :: view" : "balance";
    }
}
