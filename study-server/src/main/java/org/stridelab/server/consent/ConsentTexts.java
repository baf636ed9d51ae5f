package org.stridelab.server.consent;

import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.protocols.study.Consent;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** How a study's consent text has changed from version to version, and which changes were mere corrections. */
@Service("consentTexts")
public class ConsentTexts {
    private record Version(Studies.Summary study, int number) {}

    private static final int VERSIONS_KEPT = 500;

    private final Studies studies;
    private final Sql sql;
    private final Clock clock;
    private final ConcurrentLruCache<Version, Optional<Consent>> earlier;
    private final Audit audit;

    ConsentTexts(Studies studies, Sql sql, Clock clock, Audit audit) {
        this.studies = studies;
        this.sql = sql;
        this.clock = clock;
        earlier = new ConcurrentLruCache<>(
                VERSIONS_KEPT,
                version -> studies.version(version.study.id(), version.number).consent());
        this.audit = audit;
    }

    /** Who marked each correction, by protocol version. */
    public Map<Integer, String> corrections(String study) {
        return sql.map(Integer.class, row -> row.getString("marked_by"), """
                select protocol_version, marked_by from consent_correction where study_id = ?
                """, study);
    }

    /** What a protocol version changed in the last consent before it, if anything. */
    public Optional<ConsentChange> changeIn(Protocol protocol, int version) {
        if (version < 1 || version > protocol.version()) {
            return Optional.empty();
        }
        return in(protocol, version)
                .flatMap(now -> IntStream.iterate(version - 1, number -> number >= 1, number -> number - 1)
                        .mapToObj(number -> in(protocol, number))
                        .filter(Optional::isPresent)
                        .map(Optional::orElseThrow)
                        .findFirst()
                        .filter(before -> !before.wording().equals(now.wording()))
                        .map(before -> new ConsentChange(version, before, now)));
    }

    /** Accepts the protocol versions whose consent is the current one, or leads to it by corrections alone. */
    IntPredicate holding(Protocol protocol) {
        List<ConsentChange> corrections = corrections(protocol.study().id()).keySet().stream()
                .flatMap(version -> changeIn(protocol, version).stream())
                .toList();
        Set<Consent> holding = new HashSet<>();
        protocol.study().consent().ifPresent(now -> holding.add(now.wording()));
        boolean grew = true;
        while (grew) {
            grew = holding.addAll(corrections.stream()
                    .filter(change -> holding.contains(change.after().wording()))
                    .map(change -> change.before().wording())
                    .toList());
        }
        // A study's participants agreed in a handful of versions between them.
        Map<Integer, Boolean> known = new HashMap<>();
        return version -> known.computeIfAbsent(
                version,
                number -> in(protocol, number)
                        .filter(then -> holding.contains(then.wording()))
                        .isPresent());
    }

    /** Marking it twice changes nothing. */
    @Transactional
    public void markCorrection(String study, int version, String by) {
        if (changeIn(studies.lock(study), version).isEmpty()) {
            throw Refusal.notFound("The study has no protocol version " + version + " that changed the consent.");
        }
        if (!corrections(study).containsKey(version)) {
            sql.update("""
                    insert into consent_correction (study_id, protocol_version, marked_by, marked_at)
                    values (?, ?, ?, ?)
                    """, study, version, by, clock.instant());
            audit.record("Marked the consent text of protocol version " + version + " as a mere correction", study, "");
        }
    }

    @EventListener
    void forget(StudyRemoval removal) {
        sql.update("delete from consent_correction where study_id = ?", removal.study());
    }

    private Optional<Consent> in(Protocol protocol, int version) {
        return version == protocol.version()
                ? protocol.study().consent()
                : earlier.get(new Version(studies.summary(protocol.study().id()), version));
    }
}
