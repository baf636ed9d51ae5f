package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A station's sign of life, sent apart from its upload backlog.
 *
 * @param session null while it runs none
 * @param lastCommand the number of the last command that it has received for that session
 * @param live null between trials
 * @param report null unless the station is paired
 */
public record Heartbeat(
        StationIdentity station,
        @JsonSetter(nulls = Nulls.SET) @Nullable UUID session,
        int lastCommand,
        @JsonSetter(nulls = Nulls.SET) @Nullable LiveState live,
        @JsonSetter(nulls = Nulls.SET) @Nullable StationReport report,
        @JsonSetter(nulls = Nulls.SET) @Nullable Progress progress) {
    public Heartbeat(
            StationIdentity station,
            @Nullable UUID session,
            int lastCommand,
            @Nullable LiveState live,
            @Nullable StationReport report) {
        this(station, session, lastCommand, live, report, null);
    }

    public Heartbeat(StationIdentity station, @Nullable UUID session, int lastCommand, @Nullable LiveState live) {
        this(station, session, lastCommand, live, null);
    }

    public Heartbeat with(StationReport newReport) {
        return new Heartbeat(station, session, lastCommand, live, newReport, progress);
    }
}
