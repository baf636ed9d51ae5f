package org.stridelab.server.accounts;

import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.server.web.Refusal;

/** Whose token an API request carries: a person's, or a paired station's. */
public final class Caller {
    private final @Nullable UUID station;
    private final Viewer viewer;
    private final RouteTargets targets;

    Caller(@Nullable UUID station, Viewer viewer, RouteTargets targets) {
        this.station = station;
        this.viewer = viewer;
        this.targets = targets;
    }

    /** Empty for a person. */
    public Optional<UUID> station() {
        return Optional.ofNullable(station);
    }

    /** An experimenter may speak for any station, and a station only for itself. */
    public void requireToActAs(UUID claimed) {
        if (station != null && !station.equals(claimed)) {
            throw Refusal.forbidden("A station's token cannot speak for another station.");
        }
    }

    /**
     * For a session that is named in a request's body, where the access policy does not look: a person must be an
     * experimenter of its study. No session, and one that this server does not have, is no study's secret.
     */
    public void requireToReach(@Nullable UUID session) {
        if (station == null
                && session != null
                && !viewer.isAdministrator()
                && targets.ofSession(session)
                        .filter(target -> !viewer.mayRun(target.study()))
                        .isPresent()) {
            throw Refusal.notFound("There is no session " + session + ".");
        }
    }
}
