package org.stridelab.server.visits;

import java.util.List;
import java.util.UUID;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.TrialOpening;

/** The link by which people enrol themselves in one cohort of a study. Those who have can go on after it is closed. */
record StudyLink(UUID id, String study, Cohort cohort, String token, boolean open, LinkTerms terms) {

    public String path() {
        return "/p/join/" + token;
    }

    public List<String> inputs() {
        return cohort == Cohort.SIMULATED ? List.of(TrialOpening.SIMULATED) : terms.inputs();
    }
}
