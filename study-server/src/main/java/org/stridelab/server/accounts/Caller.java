package org.stridelab.server.accounts;

import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.server.web.Refusal;

/** Whose token an API request carries: an administrator's, or a paired station's. */
public final class Caller {
    private final @Nullable UUID station;

    Caller(@Nullable UUID station) {
        this.station = station;
    }

    /** Empty for an administrator. */
    public Optional<UUID> station() {
        return Optional.ofNullable(station);
    }

    /** An administrator may speak for any station, and a station only for itself. */
    public void requireToActAs(UUID claimed) {
        if (station != null && !station.equals(claimed)) {
            throw Refusal.forbidden("A station's token cannot speak for another station.");
        }
    }
}
