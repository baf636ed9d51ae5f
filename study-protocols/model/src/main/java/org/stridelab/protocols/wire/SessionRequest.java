package org.stridelab.protocols.wire;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Asks to start a participant's session on a station, or to go on with it there, with the input source that it has.
 *
 * @param sending the one that this follows, so that a request which is held up is refused once that has lapsed
 */
public record SessionRequest(
        String participant,
        StationIdentity station,
        String inputSource,
        @Nullable UUID sending) {}
