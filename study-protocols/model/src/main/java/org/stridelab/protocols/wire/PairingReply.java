package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a station that asks to be paired.
 *
 * @param code what the experimenter must type, such as K7M-4PX; empty unless the request is waiting
 * @param proof {@link ServerKey#proofOf} the token that the server has for this station's id, by which the station can
 *     tell the server from another without sending that token; null if there is none, or the server has no key
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PairingReply(
        State state, String code, @Nullable String proof) {
    public enum State {
        WAITING,
        PAIRED,
        /** The secret was revoked, or is another station's. The station must ask with a new one. */
        SPENT
    }

    public PairingReply {
        if (!code.matches(state == State.WAITING ? "[A-Z0-9-]{1,20}" : "")) {
            throw new IllegalArgumentException("a waiting request has a short code, and no other has one");
        }
    }
}
