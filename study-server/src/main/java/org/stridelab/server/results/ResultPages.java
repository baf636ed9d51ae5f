package org.stridelab.server.results;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.CohortChoice;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;

/** The list of studies, the live view, and the downloads. */
@Controller
class ResultPages {
    private final Studies studies;
    private final Participants participants;
    private final RecentActivity activity;
    private final Exports exports;

    ResultPages(Studies studies, Participants participants, RecentActivity activity, Exports exports) {
 this.exports = exports;
        this.studies = studies;
        this.participants = participants;
        this.activity = activity;
    }

    @GetMapping("/")
    String studies(Viewer viewer, Model model) {
        model.addAttribute(
                        "studies",
                        studies.all().stream()
                                .filter(study -> viewer.mayRead(study.id()))
                                .toList())
                .addAttribute("counts", participants.counts());
        return "studies";
    }

    @GetMapping("/studies/{id}/sessions")
    String sessions(@PathVariable String id, @RequestParam Optional<String> cohort, Model model) {
        Cohort shown = chooseCohort(id, cohort, model);
        model.addAttribute("sessions", activity.sessions(id, shown))
                .addAttribute("trials", activity.trials(id, shown))
                .addAttribute("mostTrials", RecentActivity.MAX_TRIALS);
        return "sessions";
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/trials")
    String trialsOf(@PathVariable String id, @RequestParam String code, Model model) {
        model.addAttribute("trials", activity.trials(id, participants.find(id, code)));
        return "trials :: trials";
    }

    @GetMapping("/studies/{id}/downloads")
    String downloads(@PathVariable String id, @RequestParam Optional<String> cohort, Model model) {
        chooseCohort(id, cohort, model);
        model.addAttribute("tables", ExportTable.of(exports.protocols(id)));
        return "downloads";
    }

    private Cohort chooseCohort(String id, Optional<String> wish, Model model) {
        model.addAttribute("protocol", studies.current(id));
        CohortChoice cohorts = CohortChoice.of(participants, id, wish);
        model.addAttribute("cohorts", cohorts);
        return cohorts.shown();
    }
}
