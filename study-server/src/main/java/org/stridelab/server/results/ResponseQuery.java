package org.stridelab.server.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.answers.Ratings;
import org.stridelab.server.consent.Consents;
import org.stridelab.server.participants.Departures;
import org.stridelab.server.participants.OrderNames;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.SessionNotes;
import org.stridelab.server.sessions.Sessions;

/** What people said and did in a cohort's sessions, as the exports take it: answers, ratings, notes and consent. */
@Component
record ResponseQuery(
        AttemptQuery attempts,
        FormStore forms,
        Ratings ratings,
        SessionNotes notes,
        Sessions sessions,
        Participants participants,
        Consents consents,
        Departures departures,
        Sql sql) {
    private static final int MOST_NAMED = 10;

    /** From the sessions' own rows, in the order of the ids. */
    Map<UUID, SessionRecords> bySession(UUID[] ids) {
        Map<UUID, SessionRecords> read = new LinkedHashMap<>();
        Stream.of(ids).forEach(id -> read.put(id, new SessionRecords()));
        if (read.isEmpty()) {
            return read;
        }
        Map<UUID, SessionRecords> byAttempt = new HashMap<>();
        for (AttemptQuery.Row row : attempts.of(ids)) {
            SessionRecords own = Objects.requireNonNull(read.get(row.session()));
            own.attempts().add(row);
            byAttempt.put(row.attempt().opening().attempt(), own);
        }
        for (FormStore.Entry entry : forms.of(ids)) {
            Objects.requireNonNull(read.get(entry.session())).forms().add(entry.form());
        }
        for (SicknessRating rating : ratings.of(ids)) {
            // A task's ratings are among its measures.
            if (rating.scale() == null) {
                Objects.requireNonNull(byAttempt.get(rating.attempt()))
                        .ratings()
                        .add(rating);
            }
        }
        return read;
    }

    /** Each with its attempt. */
    static List<CohortData.Rating> ratings(
            List<SicknessRating> given, List<CohortData.Attempt> attempts, List<Participant> enrolled) {
        Set<String> left = enrolled.stream()
                .filter(Participant::hasLeft)
                .map(Participant::code)
                .collect(Collectors.toSet());
        Map<UUID, List<SicknessRating>> byAttempt =
                given.stream().collect(Collectors.groupingBy(SicknessRating::attempt));
        Map<CohortData.Session, List<CohortData.Rating>> bySession = new LinkedHashMap<>();
        for (CohortData.Attempt attempt : attempts) {
            boolean counted = attempt.replay() != ReplayState.FAILED
                    && !left.contains(attempt.session().participant());
            for (SicknessRating rating :
                    byAttempt.getOrDefault(attempt.opening().attempt(), List.of())) {
                bySession
                        .computeIfAbsent(attempt.session(), unused -> new ArrayList<>())
                        .add(new CohortData.Rating(attempt, rating, counted));
            }
        }
        return bySession.values().stream()
                .flatMap(ofSession -> ofSession.stream()
                        .sorted(Comparator.comparingDouble(one -> one.rating().exposureS())))
                .toList();
    }

    List<CohortData.Note> notes(String study, Cohort cohort) {
        return Stream.concat(
                        notes.of(study, cohort).stream().map(this::exported), departures.notes(study, cohort).stream())
                .toList();
    }

    List<CohortData.Note> skips(String study, Cohort cohort) {
        return notes.of(study, cohort).stream()
                .filter(note -> note.kind() == SessionNotes.Kind.SKIP)
                .map(this::exported)
                .toList();
    }

    /** Empty if it was erased meanwhile. */
    List<Step> plan(String study, CohortData.Session session) {
        return sessions.planOf(study, session.participant(), session.number())
                .map(SessionPlan::steps)
                .orElse(List.of());
    }

    private CohortData.Note exported(SessionNotes.Note note) {
        Integer step = note.step();
        return new CohortData.Note(
                new CohortData.Session(note.participant(), note.sessionNumber(), note.protocolVersion()),
                note.at(),
                note.kind().label(),
                note.author(),
                step == null ? null : sessions.plan(note.session()).steps().get(step),
                note.text());
    }

    /** As {@link CohortData#visitors}. The others on a device may be of another cohort, as after a pilot. */
    Map<String, List<String>> visitors(String study, List<Participant> enrolled) {
        Map<String, String> devices = sql.map(
                String.class,
                row -> row.getString("device"),
                "select p.code, v.device from participant p join visitor v on v.participant_id = p.id where p.study_id = ?",
                study);
        Map<String, List<String>> users = devices.keySet().stream()
                .sorted()
                .collect(Collectors.groupingBy(code -> devices.getOrDefault(code, "")));
        users.remove("");
        return enrolled.stream()
                .map(Participant::code)
                .filter(devices::containsKey)
                .collect(Collectors.toMap(
                        code -> code,
                        code -> users.getOrDefault(devices.get(code), List.of()).stream()
                                .filter(other -> !other.equals(code))
                                .limit(MOST_NAMED)
                                .toList()));
    }

    List<CohortData.Member> members(String study, List<Participant> enrolled, OrderNames names) {
        Map<UUID, CohortData.Consent> consented = consents.latest(study);
        Map<UUID, String> replaced = participants.replaced(study);
        return enrolled.stream()
                .map(one -> new CohortData.Member(
                        one.code(),
                        one.status().label(),
                        one.reached(),
                        one.enrolledAt(),
                        one.order() == null ? null : names.of(one.order()),
                        one.cause(),
                        one.details(),
                        // An order that is only reserved has not been taken over.
                        one.reached().hasStarted() ? replaced.getOrDefault(one.id(), "") : "",
                        consented.get(one.id())))
                .toList();
    }
}
