package org.stridelab.analysis.export;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Step;

/** The table of what analyses leave out, practice apart: participants, then measured trials, then forms. */
final class ExclusionTable {
    private record Lap(CohortData.Session session, int trial) {
        Lap(CohortData.Attempt attempt) {
            this(attempt.session(), attempt.trial().number());
        }
    }

    /** The kinds of note whose text is the reason for an intervention. */
    private static final Set<String> REASONS = Set.of("repeat", CohortData.Note.SKIP, "choice", "sickness");

    private final CohortData data;
    private final CsvRows csv;
    private final AttemptColumns prefix;
    private final List<CohortData.Note> notes;
    private final Set<String> left = new HashSet<>();

    private ExclusionTable(CohortData data, CsvRows csv) {
        this.data = data;
        this.csv = csv;
        prefix = new AttemptColumns(data, csv);
        notes = data.notes().stream()
                .filter(note -> REASONS.contains(note.kind()))
                .toList();
    }

    static List<String> columns(CohortData data) {
        return AttemptColumns.beforeFree(data, "exclusion_", "scope", "instrument", "cause", "reason");
    }

    static void write(CohortData data, CsvRows csv) {
        ExclusionTable table = new ExclusionTable(data, csv);
        data.members().stream().filter(CohortData.Member::hasLeft).forEach(table::write);
        table.writeTrials();
        data.forms().forEach(table::write);
    }

    private void write(CohortData.Member member) {
        left.add(member.code());
        CohortData.Order order = member.order();
        csv.text(data.study()).missing().text(data.cohort().label()).text(member.code());
        csv.missing().missing().missing();
        data.factors()
                .forEach(factor ->
                        csv.text(order == null ? "" : order.groupLevels().getOrDefault(factor, "")));
        csv.missing().missing().missing().text(member.status()).flag(false).missing();
        end("participant", "", member.status(), member.causeLabel());
    }

    private void writeTrials() {
        Map<Lap, Boolean> hasCounted = new HashMap<>();
        List<CohortData.Attempt> attempts = data.attempts();
        attempts.forEach(attempt -> hasCounted.merge(new Lap(attempt), attempt.counted(), Boolean::logicalOr));
        for (CohortData.Attempt attempt : attempts) {
            boolean complete = attempt.status().equals(Outcome.COMPLETE.label());
            // The row of a participant who left stands for their complete trials.
            if (attempt.counted()
                    || attempt.trial().practice()
                    || (complete && left.contains(attempt.session().participant()))) {
                continue;
            }
            String passedOver = hasCounted.getOrDefault(new Lap(attempt), false) ? "other-attempt" : "arrived-late";
            prefix.beginRow(attempt);
            end("trial", "", complete ? passedOver : attempt.status(), reasons(attempt.session(), attempt.trial()));
        }
        Map<Lap, Step.Trial> neverBegun = new LinkedHashMap<>();
        for (CohortData.Note note : notes) {
            if (note.kind().equals(CohortData.Note.SKIP)
                    && note.step() instanceof Step.Trial trial
                    && !trial.practice()) {
                neverBegun.put(new Lap(note.session(), trial.number()), trial);
            }
        }
        neverBegun.keySet().removeAll(hasCounted.keySet());
        neverBegun.forEach((lap, trial) -> {
            prefix.beginRow(lap.session(), AttemptColumns.occasionOf(trial)).integer(trial.number());
            csv.missing().flag(false).text("skipped").flag(false).missing();
            end("trial", "", "skipped", reasons(lap.session(), trial));
        });
    }

    private void write(CohortData.Form form) {
        Step.Questions questions = form.questions();
        if (!form.counted()
                && !left.contains(form.session().participant())
                && !questions.questionnaire().items().isEmpty()) {
            prefix.beginRow(form.session(), questions.occasion(), form.status(), false, "");
            end("form", questions.questionnaire().id(), form.status(), reasons(form.session(), questions));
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
        if (step instanceof Step.Questions asked && noted instanceof Step.Questions other) {
            // Not by their items, of which a form lacks the private ones.
            return asked.questionnaire().id().equals(other.questionnaire().id())
                    && asked.timing() == other.timing()
                    && asked.occasion().equals(other.occasion())
                    && (asked.ranked().isEmpty() || asked.equals(other));
        }
        return step instanceof Step.Trial trial
                && noted instanceof Step.Trial other
                && trial.number() == other.number();
    }

    private void end(String scope, String instrument, String cause, String reason) {
        csv.text(scope).text(instrument).text(cause).text(reason).endRow();
    }
}
