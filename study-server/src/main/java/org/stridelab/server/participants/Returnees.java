package org.stridelab.server.participants;

import java.util.stream.IntStream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.SessionPlan;

/** Makes room for the sessions that a restore had lost, under the study's lock. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class Returnees {

    private final Participants participants;
    private final Enrolments enrolments;
    private final Departures departures;

    Returnees(Participants participants, Enrolments enrolments, Departures departures) {
        this.participants = participants;
        this.enrolments = enrolments;
        this.departures = departures;
    }

    /** Somebody who was enrolled after the backup comes back with their code alone. */
    public Participant findOrEnrol(String study, Cohort cohort, String code) {
        if (participants.lookUp(study, code).isEmpty()) {
            enrolments.add(study, cohort, new ParticipantCode(code));
        }
        return participants.find(study, code);
    }

    /** It is excluded, so that nobody counts twice. The experimenter can exclude the other one instead. */
    public Participant addStandInFor(Participant participant, SessionPlan plan) {
        String study = plan.study();
        String code = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> plan.standInCode() + (number == 1 ? "" : "-" + number))
                .filter(free -> participants.lookUp(study, free).isEmpty())
                .findFirst()
                .orElseThrow();
        enrolments.add(study, participant.cohort(), new ParticipantCode(code));
        participants.entry(study, code).standFor(participant.id());
        departures.exclude(
                study,
                code,
                DepartureCause.DUPLICATE,
                "Took part as " + participant.code() + " before a restore. " + participant.code()
                        + " has since begun that session again with another order or protocol version. Let only one of the two count.",
                "");
        return participants.find(study, code);
    }
}
