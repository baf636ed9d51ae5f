package org.stridelab.server.participants;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Bodies;

@RestController
@RequestMapping("/api/v1/studies/{id}")
class ParticipantApi {
    record Enrolled(
            Cohort cohort,
            int added,
            List<String> participants,
            List<String> exportedColumns,
            List<String> contactColumns,
            List<String> notes) {}

    record WithdrawalRequest(
            String participant,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String cause,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String reason) {}

    private final Enrolments enrolments;
    private final RosterColumns columns;
    private final Departures departures;

    ParticipantApi(Enrolments enrolments, RosterColumns columns, Departures departures) {
        this.enrolments = enrolments;
        this.columns = columns;
        this.departures = departures;
    }

    @PostMapping("/participants")
    ResponseEntity<byte[]> importRoster(@PathVariable String id, HttpServletRequest request) throws IOException {
        byte[] file = Bodies.read(request, Roster.MOST_BYTES);
        Cohort cohort = Cohort.named(Objects.requireNonNullElse(request.getParameter("cohort"), Cohort.REAL.label()));
        RosterFile read = RosterFile.read(file, columns.settled(id));
        Roster roster = read.roster();
        List<String> codes = enrolments.enrol(id, cohort, roster);
        return Bodies.reply(
                HttpStatus.CREATED,
                new Enrolled(
                        cohort, codes.size(), codes, roster.exportedColumns(), roster.contactColumns(), read.notes()));
    }

    @PutMapping("/simulated-participants/{key}")
    ResponseEntity<byte[]> enrolSimulated(@PathVariable String id, @PathVariable UUID key) {
        return Bodies.reply(HttpStatus.OK, enrolments.enrolSimulated(id, key));
    }

    @PostMapping("/withdrawals")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdraw(@PathVariable String id, Viewer viewer, HttpServletRequest request) throws IOException {
        WithdrawalRequest withdrawal = Bodies.message(request, WithdrawalRequest.class);
        departures.withdraw(
                id,
                withdrawal.participant(),
                Departures.cause(withdrawal.cause(), withdrawal.reason()),
                withdrawal.reason(),
                viewer.name());
    }
}
