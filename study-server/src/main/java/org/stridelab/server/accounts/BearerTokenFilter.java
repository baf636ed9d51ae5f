package org.stridelab.server.accounts;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets in a request that carries a valid token. */
final class BearerTokenFilter extends OncePerRequestFilter {
    static final String ADMINISTRATOR = "administrator";
    static final String STATION = "station";

    private static final String SCHEME = "Bearer ";

    private final ApiTokens tokens;
    private final StationTokens stations;

    BearerTokenFilter(ApiTokens tokens, StationTokens stations) {
        this.tokens = tokens;
        this.stations = stations;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            String token = header.substring(SCHEME.length()).strip();
            if (tokens.owner(token).isPresent()) {
                admit(new Caller(null), ADMINISTRATOR);
            } else {
                stations.stationOf(token).ifPresent(station -> admit(new Caller(station), STATION));
            }
        }
        chain.doFilter(request, response);
    }

    private static void admit(Caller caller, String authority) {
        SecurityContextHolder.getContext()
                .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(
                        caller, null, AuthorityUtils.createAuthorityList(authority)));
    }
}
