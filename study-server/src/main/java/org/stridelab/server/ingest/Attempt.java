package org.stridelab.server.ingest;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;

/**
 * One run of a trial step, as it is stored.
 *
 * @param late whether it was closed after its session had moved to another station
 */
record Attempt(
        UUID session,
        TrialOpening opening,
        @Nullable TrialClosing closing,
        String status,
        boolean late,
        Size size,
        ReplayState replay) {
    /** What its chunks amount to. */
    record Size(int frames, int events, long bytes) {}

    UUID id() {
        return opening.attempt();
    }

    boolean beganAfter(TrialOpening other) {
        return opening.startByServersClock().isAfter(other.startByServersClock());
    }
}
