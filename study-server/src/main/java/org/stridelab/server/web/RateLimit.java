package org.stridelab.server.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Limits how often one address may call the routes that need no login, before any of them reaches the database. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
final class RateLimit extends OncePerRequestFilter {
    private static final int WINDOW_S = 10;

    /** A station asks once a second while it waits, and a whole lab may share an address. */
    private static final int MAX_PAIRING_REQUESTS = 4000;

    private static final int MAX_LINK_REQUESTS = 2000;

    private Map<String, Integer> counts = new HashMap<>();
    private long window;

    private final long startNanos = System.nanoTime();

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            // The decoded path, since /%70/ leads to the same pages as /p/.
            admit(
                    request.getServletPath(),
                    request.getRemoteAddr(),
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos));
        } catch (Refusal refusal) {
            refusal.answer(request, response);
            return;
        }
        chain.doFilter(request, response);
    }

    void admit(String path, String address, long nowS) {
        boolean link = path.startsWith("/p/");
        int most = link ? MAX_LINK_REQUESTS : MAX_PAIRING_REQUESTS;
        if ((link || path.equals("/api/v1/pairing-requests"))
                && count((link ? "link " : "pairing ") + address, nowS / WINDOW_S) > most) {
            throw Refusal.tooMany(
                    "This address has made more than " + most + " such requests in " + WINDOW_S
                            + " seconds. Try again in a moment.",
                    (int) (WINDOW_S - nowS % WINDOW_S));
        }
    }

    /** Each window starts afresh, so addresses do not pile up. */
    private synchronized int count(String caller, long now) {
        if (now != window) {
            window = now;
            counts = new HashMap<>();
        }
        return counts.merge(caller, 1, Integer::sum);
    }
}
