package org.stridelab.analysis.export;

import java.time.Instant;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.TrialOpening;

/** Dates events from the trial's start, its ticks and its pauses, so a station's clock that jumps changes nothing. */
final class WallClock {
    private final Instant startedAt;
    private double pausedS;

    WallClock(TrialOpening opening) {
        startedAt = opening.startedAt();
    }

    /** Must be given every event, in order. */
    Instant timeOf(TrialEvent event) {
        if (event.type().equals(EventTypes.RESUME)) {
            pausedS += event.values().getOrDefault(EventTypes.PAUSED_S, 0.0);
        }
        return startedAt.plusMillis(Math.round((event.timeS() + pausedS) * 1000));
    }
}
