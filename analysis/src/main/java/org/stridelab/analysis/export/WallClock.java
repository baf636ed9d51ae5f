package org.stridelab.analysis.export;

import java.time.Instant;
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
        pausedS += event.endedPauseS();
        return after(event.timeS() + pausedS);
    }

    /** The seconds are since the first tick, pauses included. */
    Instant after(double seconds) {
        return startedAt.plusMillis(Math.round(seconds * 1000));
    }
}
