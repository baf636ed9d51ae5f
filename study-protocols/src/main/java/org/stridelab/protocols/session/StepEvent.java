package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.UUID;

/** A station began or finished a step, counted from 0. The id makes a resent event recognisable. */
public record StepEvent(UUID id, UUID station, int step, Kind kind, Instant at) implements SessionRecord {
    public enum Kind {
        STARTED,
        FINISHED
    }

    public StepEvent {
        Plausible.time(at);
    }
}
