package org.stridelab.protocols.wire;

import java.time.Instant;
import java.util.List;

/**
 * The server's answer to a heartbeat.
 *
 * @param released whether the session has moved to another station or ended, so that this one starts nothing more
 * @param commands those after the heartbeat's last, in order
 */
public record HeartbeatReply(Instant serverTime, boolean released, List<Command> commands) {
    public HeartbeatReply {
        commands = List.copyOf(commands);
    }
}
