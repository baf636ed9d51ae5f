package org.stridelab.server.visits;

import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.TransactionException;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.participants.SelfService;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.SessionStates;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;

/** Frees the place and the order of a visitor who has stayed away for longer than their link allows. */
@Service
record Abandonments(
        Studies studies,
        StudyLinks links,
        Visitors visitors,
        Participants participants,
        Stages stages,
        SessionStates states,
        SelfService selfService,
        Ages ages,
        Sql sql) {

    private static final Logger LOG = LoggerFactory.getLogger(Abandonments.class);

    @Scheduled(initialDelay = 60_000, fixedDelay = 60_000)
    void settleAll() {
        try {
            links.ofOpenStudies().forEach(this::settle);
        } catch (DataAccessException | TransactionException e) {
            LOG.debug("Abandoned orders wait for the database", e);
        }
    }

    void settle(StudyLink link) {
        for (Visitor visitor : visitors.unseenFor(link.terms().patience(), link)) {
            sql.inTransaction(() -> settle(link, studies.lock(link.study()), visitor.token()));
        }
    }

    private void settle(StudyLink link, Protocol locked, String token) {
        Duration patience = link.terms().patience();
        // They may have come back, or been erased, while this waited for the lock.
        Visitor visitor = visitors.unseenFor(patience, link).stream()
                .filter(one -> one.token().equals(token))
                .findFirst()
                .orElse(null);
        if (visitor == null) {
            return;
        }
        Participant participant = participants.find(visitor.study(), visitor.code());
        Stage stage = stages.of(locked, participant, visitor);
        boolean expected = switch (stage.kind()) {
            case CONSENT, ADVICE, READY, UNSENT, WAITING, HALTED -> !stage.unwell();
            case DECLINED, DONE, WITHDRAWN, EXCLUDED -> false;
        };
        if (expected && (stage.kind() == Stage.Kind.HALTED || isActive(locked, participant, patience))) {
            return;
        }
        if (expected) {
            selfService.abandon(
                    participant,
                    "Stayed away from their personal link for " + link.terms().abandonedAfterH() + " h.");
        }
        // So an exclusion that an experimenter takes back is not made again at once.
        visitors.stopExpecting(visitor);
    }

    /** The time that they must or may wait between two sessions does not count. */
    private boolean isActive(Protocol protocol, Participant participant, Duration patience) {
        return states.of(participant).stream().anyMatch(session -> {
            Duration least = stages.leastGapAfter(session, protocol);
            Duration gap = protocol.study()
                    .sessions()
                    .greatestGap()
                    .filter(most -> most.compareTo(least) > 0)
                    .orElse(least);
            Instant finishedAt = session.finishedAt();
            return ages.isWithin(patience, ages.stampOf(session.heardAt()))
                    || (finishedAt != null && ages.isWithin(patience.plus(gap), ages.stampOf(finishedAt)));
        });
    }
}
