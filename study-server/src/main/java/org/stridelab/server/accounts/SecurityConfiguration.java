package org.stridelab.server.accounts;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManagerResolver;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.header.writers.StaticHeadersWriter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.session.web.http.CookieHttpSessionIdResolver;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.session.web.http.SessionRepositoryFilter;
import org.springframework.util.StringUtils;
import org.stridelab.server.web.ContentPolicy;
import org.stridelab.server.web.JsonReplies;

/**
 * Who somebody is: the API takes tokens and no cookies, the console a login and no tokens, and a private link needs
 * neither. What they may then do is the {@link AccessPolicy}.
 */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    private static final String BEARER = "Bearer ";
    private static final RequestMatcher PAIRING =
            PathPatternRequestMatcher.pathPattern(HttpMethod.POST, "/api/v1/pairing-requests");

    @Bean
    FilterRegistrationBean<SessionRepositoryFilter<BrowserSession>> sessionFilter(BrowserSessions sessions) {
        // It is HttpOnly and SameSite=Lax, and Secure when the request came over TLS.
        DefaultCookieSerializer cookie = new DefaultCookieSerializer();
        cookie.setCookieName(BrowserSessions.COOKIE);
        cookie.setUseBase64Encoding(false);
        CookieHttpSessionIdResolver ids = new CookieHttpSessionIdResolver();
        ids.setCookieSerializer(cookie);
        SessionRepositoryFilter<BrowserSession> filter = new SessionRepositoryFilter<>(sessions);
        filter.setHttpSessionIdResolver(ids);
        FilterRegistrationBean<SessionRepositoryFilter<BrowserSession>> registration =
                new FilterRegistrationBean<>(filter);
        registration.setOrder(SessionRepositoryFilter.DEFAULT_ORDER);
        registration.setDispatcherTypes(DispatcherType.REQUEST, DispatcherType.ERROR);
        return registration;
    }

    @Bean
    @Order(1)
    SecurityFilterChain api(HttpSecurity http, ApiTokens tokens, StationTokens stations, VisitorTokens visitors) {
        AuthenticationManagerResolver<HttpServletRequest> callers = request -> bearer -> {
            String token = String.valueOf(bearer.getCredentials());
            // Stations first, since they make nearly all requests.
            Viewer viewer = visitors.visitorOf(token)
                    .or(() -> stations.stationOf(token).map(station -> Viewer.ofStation(Optional.of(station))))
                    .or(() -> tokens.owner(token))
                    .orElseThrow(() -> new InvalidBearerTokenException("unknown"));
            viewer.attachTo(request);
            return UsernamePasswordAuthenticationToken.authenticated(viewer, null, List.of());
        };
        return withoutCookies(http.securityMatcher("/api/**"))
                .oauth2ResourceServer(server -> server.bearerTokenResolver(SecurityConfiguration::tokenIn)
                        .authenticationManagerResolver(callers)
                        .authenticationEntryPoint((request, response, cause) -> askForToken(request, response)))
                .authorizeHttpRequests(requests -> requests.requestMatchers(PAIRING)
                        .permitAll()
                        .requestMatchers(HttpMethod.GET, "/api/v1/study.schema.json")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .build();
    }

    /** No account is read for these. A private link's address is its secret, so it must reach no other site, no cache and no search engine. */
    @Bean
    @Order(2)
    SecurityFilterChain withoutLogin(HttpSecurity http) {
        return withoutCookies(http.securityMatcher("/p/**", "/assets/**", "/webjars/**", "/vr/**"))
                .headers(headers -> headers.addHeaderWriter(new StaticHeadersWriter("X-Robots-Tag", "noindex")))
                .authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                .build();
    }

    @Bean
    @Order(3)
    SecurityFilterChain console(HttpSecurity http, Accounts accounts, LoginReplies replies) {
        return withHeaders(http, ReferrerPolicy.SAME_ORIGIN)
                .addFilterBefore(new LoginFilter(accounts), CsrfFilter.class)
                .authorizeHttpRequests(
                        requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR, DispatcherType.INCLUDE)
                                .permitAll()
                                .requestMatchers("/login")
                                .permitAll()
                                .anyRequest()
                                .authenticated())
                .csrf(csrf -> csrf.ignoringRequestMatchers(SecurityConfiguration::isLoginFromOwnPage))
                .requestCache(cache -> cache.requestCache(replies.wantedPages()))
                .formLogin(login -> login.loginPage("/login")
                        .authenticationDetailsSource(Origin::of)
                        .successHandler(replies::welcome)
                        .failureHandler(replies::turnAway))
                .logout(logout -> logout.logoutSuccessHandler(replies::seeOff))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(replies::askForLogin)
                        .accessDeniedHandler(replies::refuseOldPage))
                .build();
    }

    /**
     * When a login has ended, open tabs each fetch the login form with a session of their own, and only the last one's token
     * is valid. The browser's word on the form's origin, which no page can forge, does the token's job here.
     */
    private static boolean isLoginFromOwnPage(HttpServletRequest request) {
        return request.getRequestURI().equals("/login") && UnsentForms.isFromOwnPage(request);
    }

    private static HttpSecurity withoutCookies(HttpSecurity http) {
        return withHeaders(http, ReferrerPolicy.NO_REFERRER)
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS));
    }

    /** Beside these, Spring Security sends no-store and nosniff. A route may set a policy of its own. */
    private static HttpSecurity withHeaders(HttpSecurity http, ReferrerPolicy referrer) {
        return http.headers(headers -> headers.contentSecurityPolicy(
                        policy -> policy.policyDirectives(ContentPolicy.USUAL.directives()))
                .frameOptions(frames -> frames.sameOrigin())
                .referrerPolicy(policy -> policy.policy(referrer))
                .httpStrictTransportSecurity(strict -> strict.requestMatcher(SecurityConfiguration::isSecuredByProxy))
                .addHeaderWriter(new StaticHeadersWriter("Cross-Origin-Resource-Policy", "same-origin"))
                .addHeaderWriter(
                        new StaticHeadersWriter("Permissions-Policy", "camera=(), microphone=(), geolocation=()")));
    }

    /** With the server's own certificate, HSTS would take from a tablet the way past its warning, for a year. */
    private static boolean isSecuredByProxy(HttpServletRequest request) {
        return request.isSecure() && request.getAttribute("jakarta.servlet.request.cipher_suite") == null;
    }

    /** Spring's own resolver would refuse a STRIDELAB_TOKEN with punctuation. Pairing needs no token, so a spent one is no obstacle. */
    private static @Nullable String tokenIn(HttpServletRequest request) {
        String header = String.valueOf(request.getHeader(HttpHeaders.AUTHORIZATION));
        return StringUtils.startsWithIgnoreCase(header, BEARER) && !PAIRING.matches(request)
                ? header.substring(BEARER.length()).strip()
                : null;
    }

    private static void askForToken(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        JsonReplies.problem(
                response,
                HttpStatus.UNAUTHORIZED,
                request.getHeader(HttpHeaders.AUTHORIZATION) == null
                        ? "This route needs the header Authorization: Bearer TOKEN."
                        : "The token is not known to this server, or was revoked, or its account is disabled.",
                List.of());
    }
}
