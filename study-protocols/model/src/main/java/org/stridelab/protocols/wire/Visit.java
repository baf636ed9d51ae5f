package org.stridelab.protocols.wire;

import java.util.UUID;

/**
 * Tells the station in a visitor's browser whose session to run.
 *
 * @param mode always "visit"
 * @param station the same at every load of the page, since the journal of an earlier load names it
 * @param token for the stations' routes, and for this participant alone
 * @param link the path of the participant's personal link, to which the page goes at its end
 * @param form a path that answers with the path of the form that is open, as text, or with 204 while none is
 */
public record Visit(
        String mode,
        String study,
        String participant,
        UUID station,
        String token,
        boolean simulated,
        String link,
        String form) {}
