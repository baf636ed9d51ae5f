package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.questionnaires.Item;

/**
 * An answer that was given at a station. A later one to the same item corrects it, and both are kept.
 *
 * @param answer empty where an optional item was passed over
 * @param inputSource as in {@link TrialOpening}
 */
public record Response(
        UUID id,
        UUID station,
        int step,
        String item,
        String answer,
        String inputSource,
        Instant at,
        @Nullable Double clockOffsetS)
        implements SessionRecord, Dated {
    public Response {
        RecordChecks.name(item);
        RecordChecks.name(inputSource);
        RecordChecks.time(at);
        RecordChecks.clockOffset(clockOffsetS);
        if (!Item.isStorable(answer)) {
            throw new IllegalArgumentException("the answer is too long, or is not text");
        }
    }
}
