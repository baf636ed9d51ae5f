package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Finds the study that a route is about. It reads the tables itself, since their features depend on this one. */
@Service
public class RouteTargets {
    /** The participant's code is empty where the route is about the study as a whole. */
    public record Subject(String study, String participant) {}

    private static final String NOTED = Subject.class.getName();
    private static final String OF_SESSION =
            "select p.study_id, p.code from study_session s join participant p on p.id = s.participant_id";

    private final JdbcClient jdbc;

    RouteTargets(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Tells the audit log what the running request is about, before its change is committed. Each gets an entry. It grants nothing. */
    public static void note(String study, String participant) {
        if (RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes running) {
            running.getRequest()
                    .setAttribute(
                            NOTED,
                            Stream.concat(
                                            notedIn(running.getRequest()).stream(),
                                            Stream.of(new Subject(study, participant)))
                                    .distinct()
                                    .toArray(Subject[]::new));
        }
    }

    public static List<Subject> notedIn(HttpServletRequest request) {
        return request.getAttribute(NOTED) instanceof Subject[] noted ? List.of(noted) : List.of();
    }

    /** Empty if the route is about no study, or names a session or an attempt that there is not. */
    public Optional<Subject> of(Route route) {
        if (isUnder(route, "/studies/*")) {
            return Optional.of(new Subject(route.values().get(0), ""));
        }
        if (isUnder(route, "/sessions/*")) {
            return idIn(route).flatMap(this::ofSession);
        }
        return isUnder(route, "/attempts/*")
                ? idIn(route)
                        .flatMap(id -> find(OF_SESSION + " join attempt a on a.session_id = s.id where a.id = ?", id))
                : Optional.empty();
    }

    Optional<Subject> ofSession(UUID session) {
        return find(OF_SESSION + " where s.id = ?", session);
    }

    static boolean isUnder(Route route, String start) {
        return route.isUnder(start) || route.isUnder("/api/v1" + start);
    }

    private Optional<Subject> find(String query, UUID id) {
        return jdbc.sql(query)
                .param(id)
                .query((row, index) -> new Subject(row.getString(1), row.getString(2)))
                .optional();
    }

    private static Optional<UUID> idIn(Route route) {
        try {
            return Optional.of(UUID.fromString(route.values().get(0)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
