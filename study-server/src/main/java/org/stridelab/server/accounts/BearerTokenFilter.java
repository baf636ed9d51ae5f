package org.stridelab.server.accounts;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets in a request that carries a valid token. */
final class BearerTokenFilter extends OncePerRequestFilter {
    private static final String SCHEME = "Bearer ";

    private final ApiTokens tokens;
    private final StationTokens stations;
    private final RouteTargets targets;

    BearerTokenFilter(ApiTokens tokens, StationTokens stations, RouteTargets targets) {
        this.tokens = tokens;
        this.stations = stations;
        this.targets = targets;
    }

    private static Optional<String> tokenOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(header -> header.substring(SCHEME.length()).strip());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        tokenOf(request)
                // Stations first, since they make nearly all requests.
                .ifPresent(token -> stations.stationOf(token)
                        .ifPresentOrElse(
                                id -> admit(id, Viewer.NOBODY, request),
                                () -> tokens.owner(token).ifPresent(owner -> admit(null, owner, request))));
        chain.doFilter(request, response);
    }

    private void admit(@Nullable UUID station, Viewer viewer, HttpServletRequest request) {
        viewer.attachTo(request);
        SecurityContextHolder.getContext()
                .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(
                        new Caller(station, viewer, targets), null, List.of()));
    }
}
