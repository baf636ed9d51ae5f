package org.stridelab.server.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.stridelab.server.storage.Database;

/** Says whether the database can be used. While it cannot, every request is answered at once, with 503 and the reason. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 5)
final class Outages extends OncePerRequestFilter {
    /** SQL's classes for a lost connection, a lack of resources, and a database that is shutting down. */
    private static final Pattern UNAVAILABLE = Pattern.compile("(08|53|57P).*");

    private static final Pattern NEEDS_NO_DATABASE = Pattern.compile("/(assets/|webjars/).*");

    private final Database database;

    Outages(Database database) {
        this.database = database;
    }

    /** Whether it came of a database that is away, and not of the request. */
    static boolean explains(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || (cause instanceof SQLException sql
                                && UNAVAILABLE
                                        .matcher(String.valueOf(sql.getSQLState()))
                                        .matches()));
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return NEEDS_NO_DATABASE.matcher(request.getRequestURI()).matches();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (request.getRequestURI().equals("/actuator/health")) {
            boolean up = database.test().isEmpty();
            response.setStatus(up ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            JsonReplies.message(response, Map.of("status", up ? "UP" : "DOWN"));
            return;
        }
        Optional<String> trouble = database.trouble();
        if (trouble.isPresent()) {
            Refusal.busy(trouble.get() + " Stations keep their data meanwhile.").answer(request, response);
            return;
        }
        try {
            chain.doFilter(request, response);
        } catch (ServletException | RuntimeException e) {
            if (response.isCommitted() || !(explains(e) || database.trouble().isPresent())) {
                throw e;
            }
            response.reset();
            Refusal.busy(database.trouble().orElse("The database did not answer in time.")
                            + " If you were saving something, look whether it is there before you repeat it.")
                    .answer(request, response);
        }
    }
}
