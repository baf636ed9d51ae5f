package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** An experimenter's order to the station that runs a session; the numbers let each be obeyed once. */
public record Command(int number, Kind kind) {
    public enum Kind {
        PAUSE,
        RESUME,
        /** Ends the running trial and leaves the session, which can be resumed later. */
        STOP,
        /** One that only a later release knows. It is passed over, so that the others are still heard. */
        @JsonEnumDefaultValue
        UNKNOWN
    }
}
