package org.stridelab.server.participants;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The list of participants, with the forms that add to it. */
@Controller
@RequestMapping("/studies/{id}/participants")
record ParticipantListPages(
        Studies studies,
        Participants participants,
        Reservations reservations,
        Enrolments enrolments,
        RosterColumns columns,
        Unenrolments unenrolments) {
    /** Each part is empty where it lets everybody through. */
    record Filter(String search, String status) implements Predicate<Participant> {
        @Override
        public boolean test(Participant participant) {
            return ParticipantCode.keyOf(participant.code()).contains(ParticipantCode.keyOf(search))
                    && (status.isEmpty() || status.equals(participant.status().label()));
        }
    }

    @GetMapping
    String list(
            @PathVariable String id,
            @RequestParam Optional<String> cohort,
            @RequestParam(defaultValue = "") String search,
            @RequestParam(defaultValue = "") String status,
            @RequestParam(defaultValue = "1") int page,
            Reply reply) {
        Protocol protocol = studies.current(id);
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        List<Participant> all = participants.of(id, cohorts.shown());
        Map<UUID, Participant.Order> reserved = reservations.open(id, cohorts.shown());
        Filter filter = new Filter(search, status);
        Map<Participant.Status, Integer> flow = new EnumMap<>(Participant.Status.class);
        Stream.of(Participant.Status.values()).forEach(each -> flow.put(each, 0));
        all.forEach(participant -> flow.merge(participant.status(), 1, Integer::sum));
        reply.with("protocol", protocol)
                .with("cohorts", cohorts)
                .with("size", all.size())
                .with("flow", flow)
                .with("columns", columns.of(id, all))
                .with("hasPrivateItems", studies.privateItems(id).any())
                .with("filter", filter)
                .with("page", ListPage.of(all.stream().filter(filter).toList(), page))
                .with("reserved", reserved)
                .with("replaced", participants.replaced(id))
                .with("verdict", new Balance(protocol, all, reserved).verdict())
                .with("orders", new OrderNames(studies, id));
        return "participants";
    }

    @PostMapping
    String add(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam(defaultValue = "") String count,
            @RequestParam Optional<MultipartFile> roster,
            @RequestParam Optional<String> codes,
            Reply reply)
            throws IOException {
        Cohort into = Cohort.named(cohort);
        try {
            if (roster.isPresent()) {
                RosterFile file = RosterFile.read(roster.get().getBytes(), Optional.empty(), columns.settled(id));
                return imported(id, cohort, file, columns.notesOn(id, file), reply);
            }
            List<String> added = codes.isPresent()
                    ? enrolments.enrol(id, into, Roster.fromLines("The list", codes.get()))
                    : enrolments.generate(
                            id, into, count.strip().matches("\\d{1,9}") ? Integer.parseInt(count.strip()) : 0);
            return added(added, cohort, "", reply);
        } catch (BadInputException e) {
            reply.with("codes", codes.orElse("")).with("count", count);
            String field = roster.isPresent() ? "roster" : codes.isPresent() ? "codes" : "count";
            return refused(id, cohort, field, e, reply);
        }
    }

    /** Without {@code last}, only the first. */
    @PostMapping("/remove")
    String remove(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam String first,
            @RequestParam(defaultValue = "") String last,
            Reply reply) {
        try {
            Participant from = participants.find(id, first);
            int removed = unenrolments.remove(id, from, last.isBlank() ? from : participants.find(id, last));
            String own = from.cohort().label();
            return toList("Removed " + removed + " from the " + own + " cohort.", own, reply);
        } catch (Refusal e) {
            reply.refused(e)
                    .with("removalRefusal", e.getMessage())
                    .with("first", first)
                    .with("last", last);
            return list(id, Optional.of(cohort), "", "", 1, reply);
        }
    }

    @PostMapping("/{use:private|exported}-columns")
    String moveColumn(
            @PathVariable String id,
            @PathVariable String use,
            @RequestParam String column,
            @RequestParam(defaultValue = "real") String cohort,
            Reply reply) {
        boolean export = use.equals("exported");
        columns.move(id, column, export);
        String now =
                export ? "in the downloads, and analysts see it." : "a contact detail, and is in no further download.";
        return toList(column + " is now " + now, cohort, reply);
    }

    /** Enrols the roster's people, and leads back to the list. */
    String imported(String study, String cohort, RosterFile file, List<String> notes, Reply reply) {
        Roster roster = file.roster();
        return added(
                enrolments.enrol(study, Cohort.named(cohort), roster),
                cohort,
                listed(" Columns in the downloads: ", roster.exportedColumns())
                        + listed(" Kept out of them, as contact details: ", roster.contactColumns())
                        + notes.stream().map(note -> " " + note).collect(Collectors.joining()),
                reply);
    }

    /** The list again, with the problems beside the field that they are about. */
    String refused(String study, String cohort, String field, BadInputException why, Reply reply) {
        reply.refused(why).with("refusedField", field);
        return list(study, Optional.of(cohort), "", "", 1, reply);
    }

    private static String added(List<String> codes, String cohort, String more, Reply reply) {
        return toList("Added " + codes.size() + " to the " + cohort + " cohort." + more, cohort, reply);
    }

    private static String toList(String notice, String cohort, Reply reply) {
        reply.notice(notice).query("cohort", cohort);
        return "redirect:/studies/{id}/participants";
    }

    private static String listed(String lead, List<String> columns) {
        return columns.isEmpty() ? "" : lead + String.join(", ", columns) + ".";
    }
}
