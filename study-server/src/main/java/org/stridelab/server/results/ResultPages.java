package org.stridelab.server.results;

import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.CohortChoice;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** The list of studies, the live view, and the downloads. */
@Controller
record ResultPages(Studies studies, Participants participants, RecentActivity activity, Exports exports) {
    @GetMapping("/")
    String studies(Viewer viewer, Reply reply) {
        reply.with("studies", studies.visibleTo(viewer)).with("counts", participants.counts());
        return "studies";
    }

    @GetMapping("/studies/{id}/sessions")
    String sessions(@PathVariable String id, @RequestParam Optional<String> cohort, Reply reply) {
        Cohort shown = chooseCohort(id, cohort, reply);
        reply.with("sessions", activity.sessions(id, shown))
                .with("trials", activity.trials(id, shown))
                .with("mostTrials", RecentActivity.MAX_TRIALS);
        return "sessions";
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/trials")
    String trialsOf(@PathVariable String id, @RequestParam String code, Reply reply) {
        reply.with("trials", activity.trials(participants.find(id, code)));
        return "trials :: trials";
    }

    @GetMapping("/studies/{id}/downloads")
    String downloads(@PathVariable String id, @RequestParam Optional<String> cohort, Reply reply) {
        chooseCohort(id, cohort, reply);
        reply.with("tables", ExportTable.of(exports.protocols(id)));
        return "downloads";
    }

    private Cohort chooseCohort(String id, Optional<String> wish, Reply reply) {
        reply.with("protocol", studies.current(id));
        CohortChoice cohorts = CohortChoice.of(participants, id, wish);
        reply.with("cohorts", cohorts);
        return cohorts.shown();
    }
}
