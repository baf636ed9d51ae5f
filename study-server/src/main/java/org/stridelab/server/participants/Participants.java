package org.stridelab.server.participants;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Redesign;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Refusal;

/** Finds participants, and gives them their orders. */
@Service
public record Participants(ParticipantRepository repository, Reservations reservations, Sql sql) {

    public List<Participant> of(String study, Cohort cohort) {
        return views(repository.findByStudyIdAndCohortOrderByNumber(study, cohort.label()));
    }

    /** Of every cohort, one cohort after another. */
    public Stream<Participant> all(String study) {
        return Stream.of(Cohort.values()).flatMap(cohort -> of(study, cohort).stream());
    }

    public Participant find(String study, String code) {
        return entry(study, code).view();
    }

    /** The size of each cohort that has anybody in it, by study. */
    public Map<String, Map<Cohort, Long>> counts() {
        Map<String, Map<Cohort, Long>> counts = new HashMap<>();
        for (ParticipantRepository.Count count : repository.counts()) {
            counts.computeIfAbsent(count.study(), study -> new EnumMap<>(Cohort.class))
                    .put(Cohort.named(count.cohort()), count.participants());
        }
        return counts;
    }

    /** For each participant who replaces another, by id, the other's code. */
    public Map<UUID, String> replaced(String study) {
        return reservations.replaced(study);
    }

    /** Whether {@code stridelab simulate} enrolled them, and not an experimenter. */
    public boolean isSelfEnrolled(Participant participant) {
        return repository
                .findById(participant.id())
                .filter(ParticipantEntry::isSelfEnrolled)
                .isPresent();
    }

    /**
     * Gives a participant whose first session starts the order that is reserved for them, or else the least-used group
     * and order of their cohort.
     */
    public Assignment assign(Protocol locked, Participant participant) {
        sql.requireTransaction();
        Assignment assignment = due(locked, participant);
        repository.findById(participant.id()).orElseThrow().assign(locked.version(), assignment);
        // Where everybody has the same order, the next to come takes nobody's place.
        if (locked.study().fullSet().orElse(1) > 1) {
            reservations.takeOver(
                    participant.id(), locked.designSince(), new Participant.Order(locked.version(), assignment));
        }
        return assignment;
    }

    /** The order that they would be given now. */
    public Assignment due(Protocol locked, Participant participant) {
        sql.requireTransaction();
        Map<UUID, Participant.Order> reserved = reservations.open(locked.study().id(), participant.cohort());
        Participant.Order own = reserved.get(participant.id());
        return own == null ? leastUsed(locked, participant.cohort(), reserved.values()) : own.assignment();
    }

    /** Records the order that their journals show, in place of any that fewer journals had suggested. */
    public void reassign(Participant participant, Participant.Order order) {
        sql.requireTransaction();
        repository.findById(participant.id()).orElseThrow().reassign(order.protocolVersion(), order.assignment());
    }

    private Assignment leastUsed(Protocol locked, Cohort cohort, Collection<Participant.Order> reserved) {
        List<ParticipantEntry> before = repository.findByStudyIdAndCohortAndAssignedVersionGreaterThanEqual(
                locked.study().id(), cohort.label(), locked.designSince());
        Counterbalancer balancer = locked.study().counterbalancer(cohort);
        before.stream()
                .map(ParticipantEntry::view)
                .filter(other -> !other.hasLeft())
                .forEach(other ->
                        balancer.take(Objects.requireNonNull(other.order()).assignment()));
        reserved.forEach(order -> balancer.take(order.assignment()));
        return balancer.next(before.size());
    }

    @EventListener
    void refuseOnceARealParticipantHasAnOrder(Redesign redesign) {
        if (repository.existsByStudyIdAndCohortAndAssignedVersionIsNotNull(redesign.study(), Cohort.REAL.label())) {
            throw Refusal.conflict(
                    "Factors, levels, the order table and the split into sessions are fixed, because a real participant has an order. "
                            + "Settings and the procedure can still change; for another design, create a new study.");
        }
        reservations.releaseAll(redesign.study());
    }

    public boolean anyIn(String study) {
        return repository.existsByStudyId(study);
    }

    @EventListener
    void refuseWhileThereAreAny(StudyRemoval removal) {
        if (anyIn(removal.study())) {
            throw Refusal.conflict(
                    "The study has participants. Remove those who have no data first, or archive the study.");
        }
    }

    private static List<Participant> views(List<ParticipantEntry> entries) {
        return entries.stream().map(ParticipantEntry::view).toList();
    }

    Optional<ParticipantEntry> lookUp(String study, String code) {
        // PostgreSQL fails on looking for a NUL.
        return Optional.of(ParticipantCode.keyOf(code))
                .filter(key -> !key.contains("\0"))
                .flatMap(key -> repository.findByStudyIdAndCodeKey(study, key));
    }

    /** The entries that hold a participant's sessions from before a restore. */
    public List<Participant> standInsFor(String study, Participant participant) {
        return views(repository.findByStudyIdAndStandsForOrderByNumber(study, participant.id()));
    }

    /** Where there may be journals of somebody whose sessions are still stored. */
    List<Removal.Journal> journalsOf(UUID participant) {
        return sql.list(Removal.Journal.class, """
                select s.id as session, h.station_id as station
                from study_session s join session_holder h on h.session_id = s.id where s.participant_id = ?
                union select j.id, h.station_id from study_session s join session_holder h on h.session_id = s.id
                join joined_journal j on j.session_id = s.id where s.participant_id = ?
                """, participant, participant);
    }

    /** Whoever a removal is about: by their id, or by a session of theirs. */
    List<ParticipantEntry> namedBy(Removal removal) {
        Set<UUID> ids = new HashSet<>(Set.of(UUID.fromString(removal.subject())));
        for (Removal.Journal journal : removal.journals()) {
            sql.find(UUID.class, "select participant_id from study_session where id = ?", journal.session())
                    .ifPresent(ids::add);
        }
        return repository.findAllById(ids);
    }

    ParticipantEntry entry(String study, String code) {
        return lookUp(study, code)
                .orElseThrow(() -> Refusal.notFound(
                        "The study " + Wording.quote(study) + " has no participant " + Wording.quote(code) + "."));
    }
}
