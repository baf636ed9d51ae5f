package org.stridelab.server.accounts;

import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Finds the study that a route is about. It reads the tables itself, since their features depend on this one. */
@Service
public class RouteTargets {
    /** The participant's code is empty where the route is about the study as a whole. */
    public record Target(String study, String participant) {}

    private static final String OF_SESSION =
            "select p.study_id as study, p.code as participant from study_session s join participant p on p.id = s.participant_id";

    private final JdbcClient jdbc;

    RouteTargets(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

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
                        .flatMap(id -> find(OF_SESSION + " join attempt a on a.session_id = s.id where a.id = ?", id))
                : Optional.empty();
    }

    public Optional<Target> ofSession(UUID session) {
        return find(OF_SESSION + " where s.id = ?", session);
    }

    static boolean isUnder(Route route, String start) {
        return route.isUnder(start) || route.isUnder("/api/v1" + start);
    }

    private Optional<Target> find(String query, UUID id) {
        return jdbc.sql(query).param(id).query(Target.class).optional();
    }

    private static Optional<UUID> idIn(Route route) {
        try {
            return Optional.of(UUID.fromString(route.id()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
