package org.stridelab.server.sessions;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;

/** Believes a journal's plan only if this server would have made the same one, and finds the order that it came from. */
@Component
record JournalPlans(Sessions sessions, Studies studies, Participants participants) {
    /** Of random orders, this many more than there are participants may have been given out and lost. */
    private static final int MAX_LOST_ORDERS = 200;

    boolean isPossible(Study study, Participant participant, SessionPlan plan) {
        return plan.number() >= 1
                && plan.number() <= study.sessions().count()
                && plan.cohort() == participant.cohort()
                && allOrders(study, participant).anyMatch(gives(study, plan));
    }

    /** Gives the participant an order that explains this plan and their earlier ones. False if there is none. */
    boolean assign(
            Protocol protocol, Study study, Participant participant, List<StudySession> begun, SessionPlan plan) {
        // Several orders can begin alike, so the one that earlier sessions suggested may not be the one that was run.
        Predicate<Assignment> fits = gives(study, plan);
        for (StudySession earlier : begun) {
            Study then = studies.version(study.id(), earlier.protocolVersion());
            fits = then.hasSameAssignmentsAs(study)
                    ? fits.and(gives(then, sessions.plan(earlier.id())))
                    : order -> false;
        }
        // Sessions come in the order in which they began, so the order that is due is usually the one.
        Participant.Order likely = Objects.requireNonNullElseGet(
                participant.order(),
                () -> new Participant.Order(plan.protocolVersion(), participants.due(protocol, participant)));
        Optional<Assignment> ran = allOrders(study, participant)
                .sorted(Comparator.comparing(order -> !order.equals(likely.assignment())))
                .filter(fits)
                .findFirst();
        ran.ifPresent(
                order -> participants.reassign(participant, new Participant.Order(likely.protocolVersion(), order)));
        return ran.isPresent();
    }

    private static Predicate<Assignment> gives(Study study, SessionPlan plan) {
        // Making a plan takes a millisecond, and there can be 50,000 orders.
        return order -> hasConditions(plan, study.conditionsFor(order)) && plan.runsAs(remade(plan, study, order));
    }

    /** The plan that this order gives, as a station would have received it. */
    private static SessionPlan remade(SessionPlan plan, Study study, Assignment order) {
        SessionPlan made = Sessions.planFor(
                plan.session(), study, plan.protocolVersion(), plan.cohort(), plan.participant(), order, plan.number());
        return Messages.read(Messages.toBytes(made), SessionPlan.class);
    }

    private static boolean hasConditions(SessionPlan plan, List<Condition> conditions) {
        return Step.trialsIn(plan.steps())
                .allMatch(trial -> trial.position() < 1
                        || (trial.position() <= conditions.size()
                                && conditions.get(trial.position() - 1).name().equals(trial.condition())));
    }

    private Stream<Assignment> allOrders(Study study, Participant participant) {
        int rows = study.orders()
                .size()
                .orElseGet(
                        () -> participants.of(study.id(), participant.cohort()).size() + MAX_LOST_ORDERS);
        return IntStream.range(0, rows * study.design().groups().size())
                .mapToObj(index -> new Assignment(index / rows, index % rows));
    }
}
