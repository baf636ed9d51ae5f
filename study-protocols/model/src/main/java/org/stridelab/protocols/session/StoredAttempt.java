package org.stridelab.protocols.session;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.MalformedMessageException;

/** A recording as the server gives it. The chunks stay packed, which makes an hour a few megabytes. */
public record StoredAttempt(
        SessionPlan plan, TrialOpening opening, List<ChunkRecord> chunks, Optional<TrialClosing> closing) {
    public static StoredAttempt read(byte[] recording) {
        List<SessionRecord> records = RecordStream.readAll(recording);
        return new StoredAttempt(
                all(SessionPlan.class, records).findFirst().orElseThrow(() -> lacking("plan")),
                all(TrialOpening.class, records).findFirst().orElseThrow(() -> lacking("opening")),
                all(ChunkRecord.class, records).toList(),
                all(TrialClosing.class, records).findFirst());
    }

    public static Optional<Step.Trial> trialAt(List<Step> steps, int index) {
        return index >= 0 && index < steps.size() ? steps.get(index).asTrial() : Optional.empty();
    }

    public Step.Trial planned() {
        return trialAt(plan.steps(), opening.step()).orElseThrow(() -> lacking("trial in its plan"));
    }

    /** Whose trial it is, which, and of what kind of data. */
    public String title() {
        Step.Trial step = planned();
        return plan.participant() + ", trial " + step.number()
                + (step.condition().isEmpty() ? "" : ": " + step.condition()) + (step.practice() ? ", practice" : "")
                + (plan.cohort() == Cohort.REAL ? "" : " (" + plan.cohort().label() + " data)");
    }

    /** The chunks from the first on, up to any that is missing. */
    public List<ChunkRecord> unbroken() {
        int count = 0;
        while (count < chunks.size() && chunks.get(count).number() == count + 1) {
            count++;
        }
        return chunks.subList(0, count);
    }

    private static <T> Stream<T> all(Class<T> type, List<SessionRecord> records) {
        return records.stream().filter(type::isInstance).map(type::cast);
    }

    private static MalformedMessageException lacking(String what) {
        return new MalformedMessageException("the recording has no " + what);
    }
}
