package org.stridelab.analysis.export;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;

/** The table of what experimenters wrote and did in sessions. */
final class NoteTable {
    private NoteTable() {}

    static DataTable sheet(CohortData data) {
        return TableColumns.ofAttempts("notes", data)
                .own("note", "timing about at_utc kind author text")
                .sheet(out -> write(data, out));
    }

    private static void write(CohortData data, RowWriter out) {
        AttemptColumns prefix = new AttemptColumns(data, out);
        Map<String, Map<String, String>> groups = new HashMap<>();
        data.members().forEach(member -> groups.put(member.code(), member.group()));
        for (CohortData.Note note : data.notes()) {
            Optional<Step> step = Optional.ofNullable(note.step());
            Step.Trial trial = step.flatMap(Step::asTrial).orElse(null);
            if (trial != null) {
                prefix.beginRow(note.session(), AttemptColumns.occasionOf(trial))
                        .integer(trial.number())
                        .missing()
                        .flag(trial.practice());
            } else {
                Occasion occasion = step.flatMap(Step::asQuestions)
                        .map(Step.Questions::occasion)
                        .orElse(new Occasion(
                                0, "", groups.getOrDefault(note.session().participant(), Map.of())));
                prefix.beginRow(note.session(), occasion).missing(3);
            }
            out.missing(3)
                    .text(step.map(NoteTable::timingOf).orElse(""))
                    .text(step.map(NoteTable::nameOf).orElse(""))
                    .time(note.at())
                    .text(note.kind())
                    .text(note.author())
                    .text(note.text())
                    .endRow();
        }
    }

    private static String timingOf(Step step) {
        return step.visit(
                instructions -> "", pause -> "", asked -> asked.timing().label(), trial -> Timing.DURING.label());
    }

    private static String nameOf(Step step) {
        return step.visit(
                instructions -> Instruments.INSTRUCTIONS,
                pause -> "break",
                asked -> asked.questionnaire().id(),
                trial -> "trial");
    }
}
