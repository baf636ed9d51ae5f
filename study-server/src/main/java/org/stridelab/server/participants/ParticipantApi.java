package org.stridelab.server.participants;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.wire.Enrolment;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.BodyLimit;

@RestController
@RequestMapping("/api/v1/studies/{id}")
record ParticipantApi(Enrolments enrolments, RosterColumns columns, Departures departures) {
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

    @PostMapping("/participants")
    @ResponseStatus(HttpStatus.CREATED)
    @BodyLimit(Roster.MAX_BYTES)
    Enrolled importRoster(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam Optional<String> codeColumn,
            @RequestBody byte[] file) {
        Cohort into = cohort.map(Cohort::named).orElse(Cohort.REAL);
        RosterFile read = RosterFile.read(file, codeColumn, columns.settled(id));
        Roster roster = read.roster();
        List<String> codes = enrolments.enrol(id, into, roster);
        return new Enrolled(
                into,
                codes.size(),
                codes,
                roster.exportedColumns(),
                roster.contactColumns(),
                columns.notesOn(id, read));
    }

    @PutMapping("/simulated-participants/{key}")
    Enrolment enrolSimulated(@PathVariable String id, @PathVariable UUID key) {
        return enrolments.enrolSimulated(id, key);
    }

    @PostMapping("/withdrawals")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdraw(@PathVariable String id, Viewer viewer, @RequestBody WithdrawalRequest withdrawal) {
        departures.withdraw(
                id,
                withdrawal.participant(),
                Departures.cause(withdrawal.cause(), withdrawal.reason()),
                withdrawal.reason(),
                viewer.name());
    }
}
