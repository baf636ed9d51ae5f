package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Says that an upload is on the server's disk: how many of its records were new, and how many it already had.
 *
 * @param heartbeat the reply to the one that the upload carried
 * @param restore the name of a restore that the station has not heard of. Then nothing was stored
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Receipt(
        int stored,
        int repeated,

        @Nullable HeartbeatReply heartbeat,

        @Nullable String restore) {
    /** In it an upload names the last restore that its station has heard of, so that no upload leaves a gap. */
    public static final String RESTORE_HEADER = "Stridelab-Restore";

    public static final String NO_RESTORE = "none";
}
