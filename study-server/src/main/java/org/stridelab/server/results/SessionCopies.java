package org.stridelab.server.results;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.answers.Ratings;
import org.stridelab.server.ingest.StoredEvents;
import org.stridelab.server.participants.Erasure;

/**
 * Keeps what the results need of finished sessions in memory, so that a page reads only those that are new or have
 * changed. The database alone says which those are. Downloads, and so {@code verify}, never use a copy.
 */
@Component
class SessionCopies {
    /** {@code summaries} are by attempt. */
    record Content(
            List<CohortData.Attempt> attempts,
            List<CohortData.Form> forms,
            List<SicknessRating> ratings,
            Map<UUID, TrialSummary> summaries) {
        Content() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashMap<>());
        }
    }

    /** All that a session's content depends on. */
    private record Stamp(UUID id, CohortData.Session session, int revision, boolean finished, boolean left) {}

    private final Map<List<Object>, SoftReference<Map<Stamp, Content>>> byCohort = new ConcurrentHashMap<>();
    private final AttemptQuery attempts;
    private final FormStore forms;
    private final Ratings ratings;
    private final StoredEvents events;
    private final JdbcClient jdbc;

    SessionCopies(AttemptQuery attempts, FormStore forms, Ratings ratings, StoredEvents events, JdbcClient jdbc) {
        this.attempts = attempts;
        this.forms = forms;
        this.ratings = ratings;
        this.events = events;
        this.jdbc = jdbc;
    }

    /** Of all of a cohort's sessions, in order. It must run in a transaction that sees one moment. */
    Content of(String study, Cohort cohort) {
        List<Object> key = List.of(study, cohort);
        Map<Stamp, Content> known =
                Optional.ofNullable(byCohort.get(key)).map(SoftReference::get).orElse(Map.of());
        List<Stamp> stamps = stamps(study, cohort);
        Map<Stamp, Content> kept = new HashMap<>();
        Map<CohortData.Session, Content> read =
                read(stamps.stream().filter(stamp -> !known.containsKey(stamp)).toList(), kept);
        Content all = new Content();
        for (Stamp stamp : stamps) {
            Content content = known.get(stamp);
            if (content == null) {
                content = read.getOrDefault(stamp.session(), new Content());
            } else {
                kept.put(stamp, content);
            }
            all.attempts().addAll(content.attempts());
            all.forms().addAll(content.forms());
            all.ratings().addAll(content.ratings());
            all.summaries().putAll(content.summaries());
        }
        byCohort.put(key, new SoftReference<>(kept));
        return all;
    }

    @EventListener(Erasure.class)
    void forgetAll() {
        byCohort.clear();
    }

    private List<Stamp> stamps(String study, Cohort cohort) {
        return jdbc.sql("""
                        select s.id, p.code, s.number, s.protocol_version, s.revision, s.finished_at is not null, p.withdrawn_at is not null
                        from participant p join study_session s on s.participant_id = p.id
                        where p.study_id = ? and p.cohort = ? and p.left_as is distinct from 'ERASED' order by p.number, s.number
                        """)
                .params(study, cohort.label())
                .query((row, index) -> new Stamp(
                        row.getObject(1, UUID.class),
                        new CohortData.Session(row.getString(2), row.getInt(3), row.getInt(4)),
                        row.getInt(5),
                        row.getBoolean(6),
                        row.getBoolean(7)))
                .list();
    }

    /** Adds those that cannot change unnoticed to {@code kept}. An attempt that is not closed changes with the clock. */
    private Map<CohortData.Session, Content> read(List<Stamp> stamps, Map<Stamp, Content> kept) {
        Map<CohortData.Session, Content> contents =
                stamps.stream().collect(Collectors.toMap(Stamp::session, stamp -> new Content()));
        if (stamps.isEmpty()) {
            return contents;
        }
        UUID[] ids = stamps.stream().map(Stamp::id).toArray(UUID[]::new);
        Map<UUID, Content> byAttempt = new HashMap<>();
        List<AttemptQuery.Row> rows = attempts.of(ids);
        for (AttemptQuery.Row row : rows) {
            Content content = contentOf(row.attempt().session(), contents);
            content.attempts().add(row.attempt());
            byAttempt.put(row.attempt().opening().attempt(), content);
        }
        forms.of(ids)
                .forEach(entry ->
                        contentOf(entry.form().session(), contents).forms().add(entry.form()));
        ratings.of(ids)
                .forEach(rating ->
                        contentOf(rating.attempt(), byAttempt).ratings().add(rating));
        
        Set<CohortData.Session> open = rows.stream()
                .filter(row -> row.closing() == null)
                .map(row -> row.attempt().session())
                .collect(Collectors.toSet());
        stamps.stream()
                .filter(stamp -> stamp.finished() && !open.contains(stamp.session()))
                .forEach(stamp -> kept.put(stamp, contentOf(stamp.session(), contents)));
        return contents;
    }

    private static <K> Content contentOf(K key, Map<K, Content> contents) {
        return Objects.requireNonNull(contents.get(key));
    }
}
