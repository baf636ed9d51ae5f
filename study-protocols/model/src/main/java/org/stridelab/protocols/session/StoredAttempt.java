package org.stridelab.protocols.session;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;

/** A recording as the server gives it. The chunks stay packed, which makes an hour a few megabytes. */
public record StoredAttempt(
        SessionPlan plan, TrialOpening opening, List<ChunkRecord> chunks, Optional<TrialClosing> closing) {
    /** Reads one recording after another. Each begins with its session's plan, which for a trial list is most of it, and is read once. */
    public static final class Reader {
        private byte[] start = {};
        private @Nullable SessionPlan plan;

        public StoredAttempt read(byte[] recording) {
            if (plan == null
                    || recording.length < start.length
                    || !Arrays.equals(start, Arrays.copyOf(recording, start.length))) {
                StoredAttempt whole = StoredAttempt.read(recording);
                plan = whole.plan();
                start = RecordStream.encodeAll(List.of(plan));
                return whole;
            }
            List<SessionRecord> records = new ArrayList<>(List.of(plan));
            records.addAll(RecordStream.readFrom(recording, start.length));
            return of(records);
        }
    }

    public static StoredAttempt read(byte[] recording) {
        return of(RecordStream.readAll(recording));
    }

    private static StoredAttempt of(List<SessionRecord> records) {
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
