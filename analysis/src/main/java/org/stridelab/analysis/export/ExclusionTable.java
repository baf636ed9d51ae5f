package org.stridelab.analysis.export;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.measures.StopCause;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Step;

/** The table of what analyses leave out, practice apart: participants, then measured trials, then forms. */
record ExclusionTable(
        CohortData data, RowWriter out, AttemptColumns prefix, List<CohortData.Note> notes, Set<String> left) {
    /** The kinds of note whose text is the reason for an intervention. */
    private static final Set<String> REASONS = Set.of("repeat", CohortData.Note.SKIP, "choice", "sickness");

    static DataTable sheet(CohortData data) {
        return TableColumns.ofAttempts("exclusions", data)
                .own("exclusion", "scope instrument cause reason stop_cause")
                .sheet(out -> write(data, out));
    }

    private static void write(CohortData data, RowWriter out) {
        List<CohortData.Note> notes = data.notes().stream()
                .filter(note -> REASONS.contains(note.kind()))
                .toList();
        ExclusionTable table = new ExclusionTable(data, out, new AttemptColumns(data, out), notes, new HashSet<>());
        data.members().stream().filter(CohortData.Member::hasLeft).forEach(table::write);
        table.writeTrials();
        data.forms().forEach(table::write);
    }

    private void write(CohortData.Member member) {
        left.add(member.code());

        out.text(data.study()).missing().text(data.cohort().label()).text(member.code());
        out.missing(3);
        data.factors().forEach(factor -> out.text(member.group().getOrDefault(factor, "")));
        out.missing(3).text(member.status()).flag(false).missing();
        end("participant", "", member.status(), member.causeLabel(), StopCause.NONE);
    }

    private void writeTrials() {
        for (CohortData.Attempt attempt : data.attempts()) {
            boolean complete = attempt.status().equals(Outcome.COMPLETE.label());
            // The row of a participant who left stands for the trials that would have counted.
            if (!attempt.trial().practice() && attempt.isInDoubt()) {
                prefix.beginRow(attempt);
                end("trial", "", "replay-" + attempt.replay().label(), "", StopCause.NONE);
            } else if (!attempt.trial().practice()
                    && !(complete && attempt.selection().counts())) {
                prefix.beginRow(attempt);
                String cause = complete ? attempt.selection().cause() : attempt.status();
                boolean stopped = attempt.status().equals(Outcome.STOPPED.label());
                StopCause stop = stopped ? data.summary(attempt).stop() : StopCause.NONE;
                end("trial", "", cause, reasons(attempt.session(), attempt.trial()), stop);
            }
        }
        for (SkippedTrial skipped : SkippedTrial.of(data)) {
            prefix.beginRow(skipped.session(), AttemptColumns.occasionOf(skipped.trial()))
                    .integer(skipped.trial().number());
            out.missing().flag(false).text("skipped").flag(false).missing();
            end("trial", "", "skipped", reasons(skipped.session(), skipped.trial()), StopCause.NONE);
        }
    }

    private void write(CohortData.Form form) {
        Step.Questions questions = form.questions();
        if (!form.counted()
                && !left.contains(form.participant())
                && !questions.questionnaire().items().isEmpty()) {
            prefix.beginRow(form.session(), questions.occasion(), form.status(), false, "");
            end("form", form.instrument(), form.status(), reasons(form.session(), questions), StopCause.NONE);
        }
    }

    private String reasons(CohortData.Session session, Step step) {
        return notes.stream()
                .filter(note -> note.session().equals(session) && isSame(step, note.step()))
                .map(CohortData.Note::text)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    private static boolean isSame(Step step, @Nullable Step noted) {
        return noted != null
                && step.visit(
                        instructions -> false,
                        pause -> false,
                        asked -> noted.asQuestions()
                                .filter(other -> isSameForm(asked, other))
                                .isPresent(),
                        trial -> noted.asTrial()
                                .filter(other -> trial.number() == other.number())
                                .isPresent());
    }

    /** Not by their items, of which a form lacks the private ones. */
    private static boolean isSameForm(Step.Questions asked, Step.Questions other) {
        return asked.questionnaire().id().equals(other.questionnaire().id())
                && asked.timing() == other.timing()
                && asked.occasion().equals(other.occasion())
                && (asked.ranked().isEmpty() || asked.equals(other));
    }

    private void end(String scope, String instrument, String cause, String reason, StopCause stop) {
        out.row(List.of(scope, instrument, cause, reason, stop.label()));
    }
}
