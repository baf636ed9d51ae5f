package org.stridelab.protocols.wire;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Tells the station in a visitor's browser whose session to run.
 *
 * @param mode always "visit"
 * @param station the same at every load of the page, since the journal of an earlier load names it
 * @param token for the stations' routes, and for this participant alone
 * @param link the path of the participant's personal link, to which the page goes at its end
 * @param standing the path at which a GET gives this session's {@link Standing}
 */
public record Visit(
        String mode,
        String study,
        String participant,
        UUID station,
        String token,
        boolean simulated,
        String link,
        String standing) {

    public enum State {
        /** It may start, or go on. */
        DUE,
        /** It is finished, or may not run; the personal link says which. */
        OVER,
        /** The participant has been erased, so the browser is to keep nothing either. */
        UNKNOWN
    }

    /**
     * What the server says of the one session that a page was made for, so that a reload never starts the next.
     *
     * @param form the path of the form that the session waits at; null if there is none
     */
    public record Standing(State state, @Nullable String form) {}
}
