package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** An experimenter's order to the station that runs a session; the numbers let each be obeyed once. Only a repeat and a skip have a step. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Command(int number, Kind kind, @Nullable Integer step) {
    public enum Kind {
        PAUSE,
        RESUME,
        /** Ends the running trial and leaves the session, which can be resumed later. */
        STOP,
        /** Breaks off what is running, runs a trial step again, and then goes on. */
        REPEAT,
        /** Leaves a step out, and breaks it off if it is running. */
        SKIP
    }
}
