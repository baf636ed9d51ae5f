package org.stridelab.protocols.wire;

/**
 * The server's answer to a station that asks to be paired.
 *
 * @param code what the experimenter must type, such as K7M-4PX; empty unless the request is waiting
 */
public record PairingReply(State state, String code) {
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
