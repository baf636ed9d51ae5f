package org.stridelab.server.participants;

import java.time.Clock;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Redesign;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Finds participants, gives them their orders, and withdraws them. */
@Service
public class Participants {
    private static final int LONGEST_REASON = 2000;

    private final ParticipantRepository participants;
    private final Studies studies;
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    Participants(
            ParticipantRepository participants,
            Studies studies,
            JdbcClient jdbc,
            ApplicationEventPublisher events,
            Clock clock) {
        this.participants = participants;
        this.studies = studies;
        this.jdbc = jdbc;
        this.events = events;
        this.clock = clock;
    }

    public List<Participant> of(String study, Cohort cohort) {
        return participants.findByStudyIdAndCohortOrderByNumber(study, cohort.label()).stream()
                .map(ParticipantEntry::view)
                .toList();
    }

    public Participant find(String study, String code) {
        return entry(study, code).view();
    }

    /** The size of each cohort that has anybody in it, by study. */
    public Map<String, Map<Cohort, Long>> counts() {
        Map<String, Map<Cohort, Long>> counts = new HashMap<>();
        for (ParticipantRepository.Count count : participants.counts()) {
            counts.computeIfAbsent(count.study(), study -> new EnumMap<>(Cohort.class))
                    .put(Cohort.named(count.cohort()), count.participants());
        }
        return counts;
    }

    /** For each participant who replaces another, by id, the other's code. */
    public Map<UUID, String> replaced(String study) {
        Map<UUID, String> replaced = new HashMap<>();
        jdbc.sql("select r.participant_id, p.code from replacement r join participant p on p.id = r.replaced_id"
                        + " where p.study_id = ?")
                .param(study)
                .query(row -> {
                    replaced.put(row.getObject("participant_id", UUID.class), row.getString("code"));
                });
        return replaced;
    }

    /** Whether {@code stridelab simulate} enrolled them, and not an experimenter. */
    public boolean isSelfEnrolled(Participant participant) {
        return participants
                .findById(participant.id())
                .filter(ParticipantEntry::isSelfEnrolled)
                .isPresent();
    }

    /** Gives a participant whose first session starts the least-used group and order of their cohort. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Assignment assign(Protocol locked, Participant participant) {
        List<ParticipantEntry> before = participants.findByStudyIdAndCohortAndAssignedVersionGreaterThanEqual(
                locked.study().id(), participant.cohort().label(), locked.designSince());
        Counterbalancer balancer = locked.study().counterbalancer(participant.cohort());
        before.stream()
                .map(ParticipantEntry::view)
                .filter(other -> !other.hasLeft())
                .forEach(other ->
                        balancer.take(Objects.requireNonNull(other.order()).assignment()));
        Assignment assignment = balancer.next(before.size());
        participants.findById(participant.id()).orElseThrow().assign(locked.version(), assignment);
        return assignment;
    }

    @Transactional
    void withdraw(String study, String code, String reason) {
        if (reason.isBlank() || reason.length() > LONGEST_REASON || reason.contains("\0")) {
            throw new BadInputException(
                    "reason", "a withdrawal needs a reason, of at most " + LONGEST_REASON + " characters");
        }
        studies.lock(study);
        ParticipantEntry entry = entry(study, code);
        entry.withdraw(reason.strip(), clock.instant());
        events.publishEvent(new Withdrawal(entry.view().id()));
    }

    Map<String, String> contact(Participant participant) {
        return jdbc.sql("select details from participant_contact where participant_id = ?")
                .param(participant.id())
                .query(String.class)
                .optional()
                .map(Columns::fromJson)
                .orElse(Map.of());
    }

    @EventListener
    void refuseOnceARealParticipantHasAnOrder(Redesign redesign) {
        if (participants.existsByStudyIdAndCohortAndAssignedVersionIsNotNull(redesign.study(), Cohort.REAL.label())) {
            throw Refusal.conflict(
                    "Factors, levels and the order table are fixed, because a real participant has an order. "
                            + "Settings and the procedure can still change; for another design, create a new study.");
        }
    }

    private ParticipantEntry entry(String study, String code) {
        return participants
                .findByStudyIdAndCodeKey(study, ParticipantCode.keyOf(code))
                .orElseThrow(() -> Refusal.notFound(
                        "The study " + Wording.quote(study) + " has no participant " + Wording.quote(code) + "."));
    }
}
