package org.stridelab.server.scheduling;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.study.SessionLength;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.stations.StationBoard;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** What the schedule's forms offer. */
@Component
record Choices(Studies studies, StationBoard stations, Teams teams) {
    /** For greeting, consent, fitting the headset and tidying up. */
    private static final Duration SLACK = Duration.ofMinutes(10);

    private static final int ROUNDED_TO_MINUTES = 15;

    /** How long to book a session for. */
    static long minutesFor(Study study, int session) {
        long seconds = SessionLength.of(study, session).plus(SLACK).toSeconds();
        long steps = (long) Math.ceil(seconds / (60.0 * ROUNDED_TO_MINUTES));
        return Math.min(Fields.LONGEST_MINUTES, steps * ROUNDED_TO_MINUTES);
    }

    List<Studies.Summary> studiesOf(Viewer viewer) {
        return studies.all().stream()
                .filter(study -> viewer.mayRun(study.id()) && !study.archived())
                .toList();
    }

    /** Offers the paired stations, and chooses the only one. */
    void offerStations(Fields fields, Reply reply) {
        List<StationBoard.Line> paired = stations.all();
        if (paired.size() == 1) {
            fields.suggest("station", paired.get(0).id());
        }
        reply.with("stations", paired);
    }

    /** Offers a study's experimenters and sessions, and suggests the viewer and the longest session's length. */
    void offer(Study study, Viewer viewer, Fields fields, Reply reply) {
        List<Long> lengths = IntStream.rangeClosed(1, study.sessions().count())
                .mapToObj(session -> minutesFor(study, session))
                .toList();
        fields.suggest("experimenter", viewer.name()).suggest("minutes", Collections.max(lengths));
        reply.with("experimenters", teams.experimentersOf(study.id()))
                .with("lengths", lengths)
                .with("lengthsDiffer", Set.copyOf(lengths).size() > 1);
    }
}
