package org.stridelab.server.sessions;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.Progress;

/**
 * A session as it stands.
 *
 * @param running whether its station is at it just now
 * @param live null unless a trial runs
 * @param progress what its station last said; null if it has said nothing
 */
public record SessionState(
        UUID id,
        int number,
        boolean last,
        int protocolVersion,
        int nextStep,
        UUID station,
        String stationName,
        Instant startedAt,
        @Nullable Instant finishedAt,
        Instant heardAt,
        boolean running,
        @Nullable LiveState live,
        @Nullable Progress progress) {
    /** The station knows better while it is heard, since its uploads may lag. */
    public int currentStep() {
        return running && progress != null ? progress.step() : nextStep;
    }
}
