package org.stridelab.server.participants;

import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.protocols.wire.Enrolment;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Adds participants: all of a request's, or none. */
@Service
record Enrolments(
        Participants participants,
        Studies studies,
        JdbcTemplate batches,
        Contacts contacts,
        Clock clock,
        Audit audit,
        Sql sql) {
    List<String> enrol(String study, Cohort cohort, Roster roster) {
        return sql.inTransaction(() -> {
            studies.lock(study);
            studies.requireOpen(study);
            check(study, roster);
            return store(study, cohort, roster.entries(), UUID::randomUUID);
        });
    }

    /** Under the study's lock. */
    void add(String study, Cohort cohort, ParticipantCode code) {
        store(study, cohort, List.of(new Roster.Entry(0, code, Map.of(), Map.of())), UUID::randomUUID);
    }

    /** Throws the roster's problems, if it has any. Stores nothing. */
    void check(String study, Roster roster) {
        Map<String, String> taken = new HashMap<>();
        codes(study)
                .forEach(code ->
                        taken.put(ParticipantCode.keyOf(code), Wording.quote(code) + ", who is in the study already"));
        Design design = studies.current(study).study().design();
        roster.contactColumns().stream()
                .filter(heading -> GivenLevels.factorNamed(design, heading).isPresent())
                .forEach(heading -> roster.problems()
                        .add(
                                0,
                                "",
                                "the column " + Wording.quote(heading) + RosterGroups.MUST_BE_EXPORTED
                                        + "; export it, or leave it out"));
        for (Roster.Entry entry : roster.entries()) {
            GivenLevels.of(design, entry.details())
                    .problems()
                    .forEach(problem -> roster.problems().add(entry.line(), "", problem));
            String code = Wording.quote(entry.code().text());
            String other = taken.putIfAbsent(entry.code().key(), code + " on line " + entry.line());
            if (other != null) {
                roster.problems().add(entry.line(), "", code + " cannot be told from " + other);
            }
        }
        roster.problems().throwIfAny();
    }

    List<String> generate(String study, Cohort cohort, int count) {
        return sql.inTransaction(() -> {
            if (count < 1 || count > Roster.MAX_ENTRIES) {
                throw new BadInputException("count", "must be from 1 to " + Roster.MAX_ENTRIES);
            }
            studies.lock(study);
            studies.requireOpen(study);
            return store(study, cohort, freshCodes(study, cohort, count), UUID::randomUUID);
        });
    }

    /** The key becomes the participant's id, so a request that is sent twice enrols once. */
    Enrolment enrolSimulated(String study, UUID key) {
        return sql.inTransaction(() -> {
            studies.lock(study);
            studies.requireOpen(study);
            if (participants.byId(key).isEmpty()) {
                store(study, Cohort.SIMULATED, freshCodes(study, Cohort.SIMULATED, 1), () -> key);
                sql.update("update participant set self_enrolled = true where id = ?", key);
            }
            Participant participant = participants
                    .byId(key)
                    .filter(found -> found.study().equals(study) && found.cohort() == Cohort.SIMULATED)
                    .orElseThrow(() -> Refusal.conflict("This key belongs to another participant."));
            boolean done = participant.status() == Participant.Status.FINISHED || participant.hasLeft();
            return new Enrolment(participant.code(), participant.number(), done);
        });
    }

    private List<String> codes(String study) {
        return sql.list(String.class, "select code from participant where study_id = ?", study);
    }

    private List<Roster.Entry> freshCodes(String study, Cohort cohort, int count) {
        Set<String> taken = codes(study).stream().map(ParticipantCode::keyOf).collect(Collectors.toSet());

        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> new ParticipantCode(cohort.generatedCode(number)))
                .filter(code -> !taken.contains(code.key()))
                .limit(count)
                .map(code -> new Roster.Entry(0, code, Map.of(), Map.of()))
                .toList();
    }

    /** In two batches, since every other change waits for a roster. */
    private List<String> store(String study, Cohort cohort, List<Roster.Entry> entries, Supplier<UUID> ids) {
        String highest = "select coalesce(max(number), 0) from participant where study_id = ? and cohort = ?";
        int last = sql.find(Integer.class, highest, study, cohort.label()).orElseThrow();
        List<Object[]> rows = new ArrayList<>();
        Map<UUID, Map<String, String>> reach = new LinkedHashMap<>();
        for (Roster.Entry entry : entries) {
            UUID id = ids.get();
            rows.add(new Object[] {
                id,
                study,
                cohort.label(),
                last + rows.size() + 1,
                entry.code().text(),
                entry.code().key(),
                RosterCells.toJson(entry.details()),
                OffsetDateTime.now(clock)
            });
            reach.put(id, entry.contact());
        }
        batches.batchUpdate(
                "insert into participant (id, study_id, cohort, number, code, code_key, details, enrolled_at, withdrawal_reason)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?, '')",
                rows);
        contacts.add(reach);
        boolean one = entries.size() == 1;
        List<String> codes = entries.stream().map(entry -> entry.code().text()).toList();
        String who = one ? "a participant" : codes.size() + " participants";
        audit.record("Added " + who + " to the " + cohort.label() + " cohort", study, one ? codes.get(0) : "");
        return codes;
    }
}
