package org.stridelab.server.answers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.server.participants.CohortChoice;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** The one place that shows the answers to private items, such as the student numbers for course credit. */
@Controller
record PrivateAnswerPages(Studies studies, Participants participants, FormStore forms) {
    record Line(CohortData.Session session, String question, String answer) {}

    @GetMapping("/studies/{id}/private-answers")
    String list(@PathVariable String id, @RequestParam Optional<String> cohort, Reply reply) {
        CohortChoice cohorts = CohortChoice.of(participants, id, cohort);
        PrivateItems hidden = studies.privateItems(id);
        List<Line> lines = new ArrayList<>();
        for (FormStore.Entry entry : forms.of(id, cohorts.shown())) {
            Questionnaire asked = entry.form().questions().questionnaire();
            for (Item item : asked.items()) {
                CohortData.Answer answer = entry.form().answers().get(item.id());
                if (answer != null && !answer.text().isEmpty() && hidden.has(asked.id(), item)) {
                    lines.add(new Line(entry.form().session(), item.text(), answer.text()));
                }
            }
        }
        reply.with("protocol", studies.current(id)).with("cohorts", cohorts).with("lines", lines);
        return "private-answers";
    }
}
