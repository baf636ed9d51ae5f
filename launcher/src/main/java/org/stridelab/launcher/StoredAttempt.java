package org.stridelab.launcher;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;

/** A recording as the server gives it. The chunks stay packed, which makes an hour a few megabytes. */
record StoredAttempt(SessionPlan plan, TrialOpening opening, List<ChunkRecord> chunks, Optional<TrialClosing> closing) {
    static StoredAttempt read(byte[] recording) {
        List<SessionRecord> records = RecordStream.readAll(recording);
        return new StoredAttempt(
                all(SessionPlan.class, records).findFirst().orElseThrow(() -> lacking("plan")),
                all(TrialOpening.class, records).findFirst().orElseThrow(() -> lacking("opening")),
                all(ChunkRecord.class, records).toList(),
                all(TrialClosing.class, records).findFirst());
    }

    static Optional<Step.Trial> trialAt(List<Step> steps, int index) {
        return index >= 0 && index < steps.size() ? steps.get(index).asTrial() : Optional.empty();
    }

    Step.Trial planned() {
        return trialAt(plan.steps(), opening.step()).orElseThrow(() -> lacking("trial in its plan"));
    }

    /** The chunks from the first on, up to any that is missing. */
    List<ChunkRecord> unbroken() {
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
