package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;

/**
 * A station's sign of life, sent by itself or with a live chunk, so that no backlog holds it up.
 *
 * @param session null while it runs none
 * @param lastCommand the number of the last command that it has received for that session
 * @param live null between trials
 * @param report null unless the station is paired
 * @param deleted the erased sessions whose journals it has just deleted
 */
public record Heartbeat(
        StationIdentity station,
        @Nullable UUID session,
        int lastCommand,
        @Nullable LiveState live,
        @Nullable StationReport report,
        @Nullable Progress progress,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<UUID> deleted) {
    /** The header in which the upload of a live chunk carries one. */
    public static final String HEADER = "Stridelab-Heartbeat";

    public static Heartbeat ofHeader(String value) {
        try {
            return Messages.read(Base64.getDecoder().decode(value), Heartbeat.class);
        } catch (IllegalArgumentException e) {
            throw new MalformedMessageException(HEADER + " must hold a heartbeat in Base64");
        }
    }

    public String asHeader() {
        return Base64.getEncoder().encodeToString(Messages.toBytes(this));
    }

    public Heartbeat with(StationReport newReport) {
        return new Heartbeat(station, session, lastCommand, live, newReport, progress, deleted);
    }
}
