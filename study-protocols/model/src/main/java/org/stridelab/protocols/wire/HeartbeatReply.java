package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a heartbeat.
 *
 * @param released whether the session has moved to another station or ended, so that this one starts nothing more
 * @param commands those after the heartbeat's last, in order
 * @param sending the session that a paired station is to take; null if none waits for it
 * @param handedIn the step that the station waits at, once the browser has handed it in; else null
 * @param answered what the browser has answered of that step so far; null unless the station waits for one
 * @param restore the name of the last restore of the server's data; null if there has been none
 * @param erased the sessions that the station is to end, and whose journals it is to delete
 */
public record HeartbeatReply(
        Instant serverTime,
        boolean released,
        List<Command> commands,
        @Nullable Sending sending,
        @Nullable Integer handedIn,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Answered answered,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String restore,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<UUID> erased) {
    public record Answered(int step, Map<String, String> answers) {}

    public HeartbeatReply {
        commands = List.copyOf(commands);
    }

    public HeartbeatReply unreleased() {
        return new HeartbeatReply(serverTime, false, commands, sending, handedIn, answered, restore, erased);
    }

    public HeartbeatReply with(Sending newSending) {
        return new HeartbeatReply(serverTime, released, commands, newSending, handedIn, answered, restore, erased);
    }

    public HeartbeatReply withErased(List<UUID> sessions) {
        return new HeartbeatReply(serverTime, released, commands, sending, handedIn, answered, restore, sessions);
    }
}
