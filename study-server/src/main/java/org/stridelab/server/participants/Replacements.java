package org.stridelab.server.participants;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Gives the group and order of one who has left to somebody else. */
@Service
record Replacements(
        Studies studies,
        Participants participants,
        Enrolments enrolments,
        Reservations reservations,
        Audit audit,
        Sql sql) {
    /** The codes of those who have no order and none reserved. Empty where this one cannot be replaced. */
    Optional<List<String>> candidates(Protocol protocol, Participant left) {
        if (obstacle(protocol, left).isPresent()) {
            return Optional.empty();
        }
        String study = protocol.study().id();
        Set<UUID> reserved = reservations.open(study, left.cohort()).keySet();
        return Optional.of(participants.of(study, left.cohort()).stream()
                .filter(other -> other.status() == Participant.Status.ENROLLED && !reserved.contains(other.id()))
                .filter(other -> fits(protocol, other, left))
                .map(Participant::code)
                .toList());
    }

    /**
     * Returns the replacement's code.
     *
     * @param by an enrolled participant's code, or empty for a newly generated one
     */
    String replace(String study, String code, String by) {
        return sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            Participant left = participants.find(study, code);
            obstacle(protocol, left).ifPresent(why -> {
                throw Refusal.conflict(why);
            });
            Participant replacement = participants.find(
                    study,
                    by.isEmpty() ? enrolments.generate(study, left.cohort(), 1).get(0) : by);
            requireFree(study, replacement, left.cohort());
            if (!fits(protocol, replacement, left)) {
                throw Refusal.conflict("The roster puts " + replacement.code() + " in another group than that of "
                        + left.code() + ".");
            }
            reservations.add(replacement.id(), left.id(), Objects.requireNonNull(left.order()));
            audit.record("Replaced the participant", study, left.code());
            return replacement.code();
        });
    }

    void cancel(String study, String code) {
        sql.inTransaction(() -> {
            Participant replacement = participants.lock(study, code);
            if (!reservations.release(replacement.id())) {
                throw Refusal.conflict(
                        "No order is reserved for " + replacement.code() + ", or they have started on it.");
            }
            audit.record("Took the replacement back", study, replacement.code());
        });
    }

    private static boolean fits(Protocol protocol, Participant replacement, Participant left) {
        Design design = protocol.study().design();
        int group = Objects.requireNonNull(left.order()).assignment().group();
        return GivenLevels.of(design, replacement.details())
                .allow(design.groups().get(group).levels());
    }

    private Optional<String> obstacle(Protocol protocol, Participant left) {
        Participant.Order order = left.order();
        if (!left.hasLeft()) {
            return Optional.of(left.code() + " is still in the study. Withdraw or exclude them first.");
        }
        if (order == null) {
            return Optional.of(left.code() + " has no order to pass on.");
        }
        if (order.protocolVersion() < protocol.designSince()) {
            return Optional.of("The order of " + left.code() + " belongs to an earlier design.");
        }
        return reservations
                .replacementOf(left.id())
                .map(other -> left.code() + " is replaced by " + other + " already.");
    }

    private void requireFree(String study, Participant replacement, Cohort cohort) {
        if (replacement.cohort() != cohort) {
            throw Refusal.conflict(replacement.code() + " is not in the " + cohort.label() + " cohort.");
        }
        if (replacement.status() != Participant.Status.ENROLLED) {
            throw Refusal.conflict(replacement.code() + " is "
                    + replacement.status().label() + ". Choose somebody who is enrolled and has not started.");
        }
        if (reservations.open(study, cohort).containsKey(replacement.id())) {
            throw Refusal.conflict(replacement.code() + " replaces somebody else already.");
        }
    }
}
