package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A station began or finished a step, counted from 0. The id makes a resent event recognisable. */
public record StepEvent(
        UUID id,
        UUID station,
        int step,
        Kind kind,
        Instant at,
        @Nullable Double clockOffsetS) implements SessionRecord, Dated {
    public enum Kind {
        STARTED,
        FINISHED,
        /** The time for laps was used up, so this one and those before it that were not run are left out. */
        TIME_UP,
        /** This trial and those before it that were not run are left out, since their staircases are over. */
        NOT_NEEDED,
        /** The server was gone, so this step for the browser was left for later. */
        DEFERRED,
        /** A trial that the experimenter wanted repeated has been. */
        REPEATED
    }

    public StepEvent {
        RecordChecks.time(at);
        RecordChecks.clockOffset(clockOffsetS);
    }
}
