package org.stridelab.protocols.wire;

import java.util.UUID;

/** Where a running trial stands just now. */
public record LiveState(
        UUID attempt,
        int trial,
        int stage,
        double timeS,
        int coins,
        double speedMps,
        double x,
        double z,
        boolean paused) {
    public LiveState {
        if (!Double.isFinite(timeS + speedMps + x + z)) {
            throw new IllegalArgumentException("the live state holds a number that is not finite");
        }
    }
}
