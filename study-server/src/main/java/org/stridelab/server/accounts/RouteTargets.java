package org.stridelab.server.accounts;

import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Refusal;

/** Finds the study that a route is about. It reads the tables itself, since their features depend on this one. */
@Service
public record RouteTargets(Sql sql) {
    /** The participant's code is empty where the route is about the study as a whole. */
    public record Target(String study, String participant) {}

    private static final String OF_SESSION =
            "select p.study_id as study, p.code as participant from study_session s join participant p on p.id = s.participant_id";

    /** Empty if the route is about no study, or names a session or an attempt that there is not. */
    public Optional<Target> of(Route route) {
        if (isUnder(route, "/studies/*")) {
            return Optional.of(new Target(route.id(), ""));
        }
        if (isUnder(route, "/sessions/*")) {
            return idIn(route).flatMap(this::ofSession);
        }
        return isUnder(route, "/attempts/*")
                ? idIn(route)
                        .flatMap(id -> sql.find(
                                Target.class, OF_SESSION + " join attempt a on a.session_id = s.id where a.id = ?", id))
                : Optional.empty();
    }

    public Optional<Target> ofSession(UUID session) {
        return sql.find(Target.class, OF_SESSION + " where s.id = ?", session);
    }

    /**
     * For a session that is named in a request's body, where the access policy does not look: a person must be an
     * experimenter of its study. No session, and one that this server does not have, is no study's secret.
     */
    public void requireToReach(Viewer viewer, @Nullable UUID session) {
        boolean isChecked = viewer.station().isEmpty() && !viewer.isAdministrator();
        if (isChecked
                && session != null
                && ofSession(session).filter(its -> !viewer.mayRun(its.study())).isPresent()) {
            throw Refusal.notFound("There is no session " + session + ".");
        }
    }

    static boolean isUnder(Route route, String start) {
        return route.isUnder(start) || route.isUnder("/api/v1" + start);
    }

    private static Optional<UUID> idIn(Route route) {
        try {
            return Optional.of(UUID.fromString(route.id()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
