package org.stridelab.server.results;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.publishing.Pseudonyms;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.ingest.ChunkStore;
import org.stridelab.server.ingest.StoredEvents;
import org.stridelab.server.participants.OrderNames;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.GivenIds;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Takes the snapshots from which downloads and results are made. */
@Service
class Exports {
    private final Studies studies;
    private final Participants participants;
    private final AttemptQuery attempts;
    private final ChunkStore chunks;
    private final StoredEvents events;
    private final ResponseQuery responseQuery;
    private final SessionSummaries summaries;
    private final JdbcClient jdbc;
    private final Pseudonyms pseudonyms;
    private final TransactionTemplate oneMoment;

    Exports(
            Studies studies,
            Participants participants,
            AttemptQuery attempts,
            ChunkStore chunks,
            StoredEvents events,
            ResponseQuery responseQuery,
            SessionSummaries summaries,
            JdbcClient jdbc,
            Installation installation,
            PlatformTransactionManager transactions) {
        this.studies = studies;
        this.participants = participants;
        this.attempts = attempts;
        this.chunks = chunks;
        this.events = events;
        this.responseQuery = responseQuery;
        this.summaries = summaries;
        this.jdbc = jdbc;
        pseudonyms = new Pseudonyms(installation.secretFor("published labels"));
        oneMoment = oneMoment(transactions);
    }

    /** Reads all tables as they were at one moment. */
    static TransactionTemplate oneMoment(PlatformTransactionManager transactions) {
        TransactionTemplate oneMoment = new TransactionTemplate(transactions);
        // At any lower level H2 shows each table as it was when that table was first read.
        oneMoment.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);
        oneMoment.setReadOnly(true);
        return oneMoment;
    }

    /** Every version, from the first. */
    List<Study> protocols(String study) {
        return IntStream.rangeClosed(1, studies.current(study).version())
                .mapToObj(number -> studies.version(study, number))
                .toList();
    }

    Pseudonyms pseudonyms() {
        return pseudonyms;
    }

    /** One cohort, or with {@code code} one participant of it, as it is now. Later changes do not show in it. */
    CohortData data(String study, Cohort cohort, Optional<String> code) {
        return Objects.requireNonNull(oneMoment.execute(status -> read(study, cohort, code)));
    }

    /**
     * The same for the results, which need of the notes only the skips, and are made for every page. One is made at a time, so that reloading
     * a slow first view neither reads everything again nor takes the connections that stations need.
     */
    synchronized CohortData forResults(String study, Cohort cohort) {
        return Objects.requireNonNull(oneMoment.execute(status -> {
            SessionSummaries.Content content = summaries.of(study, cohort);
            return snapshot(study, cohort, participants.of(study, cohort), content, responseQuery.skips(study, cohort));
        }));
    }

    /** Of the cohort that began a session last. */
    Optional<CohortData> latestForResults() {
        return jdbc.sql(
                        "select p.study_id, p.cohort from study_session s join participant p on p.id = s.participant_id order by s.started_at desc limit 1")
                .query((row, index) -> Map.entry(row.getString(1), Cohort.named(row.getString(2))))
                .optional()
                .map(latest -> forResults(latest.getKey(), latest.getValue()));
    }

    private CohortData read(String study, Cohort cohort, Optional<String> code) {
        // An unknown study must not pass for an unknown participant.
        studies.current(study);
        Optional<Participant> one = code.map(wanted -> participants.find(study, wanted));
        if (one.isPresent() && one.get().cohort() != cohort) {
            String label = one.get().cohort().label();
            throw Refusal.notFound(
                    one.get().code() + " is in the " + label + " cohort; ask with cohort=" + label + ".");
        }
        List<Participant> enrolled = one.map(List::of).orElseGet(() -> participants.of(study, cohort));
        Set<String> codes = enrolled.stream().map(Participant::code).collect(Collectors.toSet());
        UUID[] sessions = jdbc.sql("select id from " + GivenIds.in("study_session", "participant_id"))
                // An erasure takes a moment to reach their sessions.
                .param(enrolled.stream()
                        .filter(participant -> participant.status() != Participant.Status.ERASED)
                        .map(Participant::id)
                        .toArray(UUID[]::new))
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()
                .toArray(UUID[]::new);
        return snapshot(
                study,
                cohort,
                enrolled,
                new SessionSummaries.Content(
                        new SessionRecords(
                                attempts.of(sessions), responseQuery.forms(sessions), responseQuery.ratings(sessions)),
                        new HashMap<>()),
                responseQuery.notes(study, cohort).stream()
                        .filter(note -> codes.contains(note.session().participant()))
                        .toList());
    }

    private CohortData snapshot(
            String study,
            Cohort cohort,
            List<Participant> enrolled,
            SessionSummaries.Content content,
            List<CohortData.Note> notes) {
        List<Study> protocols = protocols(study);
        int version = protocols.size();
        List<String> factors = IntStream.rangeClosed(1, version)
                .mapToObj(back -> protocols.get(version - back))
                .flatMap(protocol -> protocol.design().factorNames().stream())
                .distinct()
                .toList();
        List<CohortData.Attempt> made = content.records().attempts().stream()
                .map(AttemptQuery.Row::attempt)
                .toList();

        PrivateItems privateItems = PrivateItems.of(protocols);
        return new Snapshot(
                study,
                cohort,
                protocols,
                factors,
                responseQuery.members(study, enrolled, new OrderNames(studies, study)),
                made,
                content.records().forms().stream()
                        .map(form -> form.without(privateItems))
                        .toList(),
                ResponseQuery.ratings(content.records().ratings(), made, enrolled),
                notes,
                session -> responseQuery.plan(study, session),
                new FrozenRecordings(made, chunks, events, jdbc),
                content.summaries());
    }
}
