package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.consent.Consents;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Formats;
import org.stridelab.server.web.Refusal;

/** Whether a participant may begin or go on with a session now. */
@Component
public record Admission(Studies studies, SessionStates states, Consents consents, Formats formats, Clock clock) {
    /** Whether their session waits for consent. One that has begun keeps the consent that it had, unless they have declined since. */
    public boolean lacksConsent(Protocol protocol, Participant participant) {
        return consents.isNeeded(protocol, participant)
                && (consents.hasDeclined(participant)
                        || states.of(participant).stream()
                                .allMatch(session -> session.finishedAt() != null && !session.last()));
    }

    /** Why they may not, consent apart. The least gap binds real participants only, so that others can rehearse. */
    public Optional<String> obstacle(Protocol protocol, Participant participant) {
        if (participant.hasLeft()) {
            return Optional.of(
                    participant.code() + " was " + participant.status().label() + ".");
        }
        Optional<String> closure = studies.closure(protocol.study().id());
        if (closure.isPresent()) {
            return closure;
        }
        List<SessionState> sessions = states.of(participant);
        if (sessions.isEmpty() || sessions.stream().anyMatch(session -> session.finishedAt() == null)) {
            return Optional.empty();
        }
        SessionState previous = sessions.get(sessions.size() - 1);
        if (previous.last()) {
            return Optional.of("The session of " + participant.code() + " is finished, and cannot be started again.");
        }
        Duration gap = protocol.study().sessions().leastGap();
        Instant earliest = Objects.requireNonNull(previous.finishedAt()).plus(gap);
        return participant.cohort() == Cohort.REAL && clock.instant().isBefore(earliest)
                ? Optional.of("Session " + (previous.number() + 1) + " of " + participant.code() + " can start from "
                        + formats.time(earliest.plusSeconds(59)) + ", since the study asks for "
                        + Decimals.format(gap.toSeconds() / 3600.0, 2) + " h between sessions.")
                : Optional.empty();
    }

    public void require(Protocol protocol, Participant participant, boolean withConsent) {
        obstacle(protocol, participant).ifPresent(why -> {
            throw Refusal.conflict(why);
        });
        if (withConsent && lacksConsent(protocol, participant)) {
            consents.requireGiven(protocol, participant);
        }
    }
}
