package org.stridelab.server.participants;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** The live view of how evenly a cohort's groups and orders are used. */
@Controller
record BalancePages(Studies studies, Participants participants, Reservations reservations, RosterGroups roster) {
    @GetMapping("/studies/{id}/balance")
    String show(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam(defaultValue = "1") int page,
            @RequestHeader("HX-Request") Optional<String> refresh,
            Reply reply) {
        Protocol protocol = studies.current(id);
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        List<Participant> all = participants.of(id, cohorts.shown());
        String column = protocol.study().allocation().balancedWithin().orElse("");
        boolean exported = all.stream()
                .anyMatch(one -> RosterCells.spelling(column, one.details()).isPresent());
        Balance balance = new Balance(protocol, all, reservations.open(id, cohorts.shown()));
        reply.with("protocol", protocol)
                .with("cohorts", cohorts)
                .with("verdict", balance.verdict())
                .with("states", balance.states())
                .with("page", ListPage.of(balance.lines(), page))
                .with("positions", balance.positions())
                .with("strata", balance.strata(roster.strata(protocol.study(), cohorts.shown()), exported))
                .with("unlisted", balance.unlisted())
                .with("earlier", balance.earlier());
        return refresh.isPresent() ? "balance :: view" : "balance";
    }
}
