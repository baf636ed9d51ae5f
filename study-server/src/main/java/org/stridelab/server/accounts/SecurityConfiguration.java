package org.stridelab.server.accounts;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.stridelab.server.web.ProblemDetails;

/** The API takes tokens and no cookies; the console takes a login and no tokens. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    @Bean
    PasswordEncoder passwordEncoder() {
        return PasswordEncoderFactories.createDelegatingPasswordEncoder();
    }

    @Bean
    @Order(1)
    SecurityFilterChain api(HttpSecurity http, ApiTokens tokens, StationTokens stations) {
        return http.securityMatcher("/api/**")
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilterBefore(new BearerTokenFilter(tokens, stations), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers(HttpMethod.POST, "/api/v1/pairing-requests")
                        .permitAll()
                        .requestMatchers(
                                HttpMethod.POST,
                                "/api/v1/heartbeats",
                                "/api/v1/studies/*/sessions",
                                "/api/v1/sessions/*/records")
                        .hasAnyAuthority(BearerTokenFilter.ADMINISTRATOR, BearerTokenFilter.STATION)
                        .anyRequest()
                        .hasAuthority(BearerTokenFilter.ADMINISTRATOR))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, cause) -> askForToken(request, response))
                        .accessDeniedHandler((request, response, cause) -> turnStationAway(response)))
                .build();
    }

    @Bean
    @Order(2)
    SecurityFilterChain console(HttpSecurity http) {
        HttpSessionRequestCache wantedPages = new HttpSessionRequestCache();
        wantedPages.setRequestMatcher(request -> request.getMethod().equals("GET")
                && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains("text/html"));
        return http.authorizeHttpRequests(
                        requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR, DispatcherType.INCLUDE)
                                .permitAll()
                                .requestMatchers("/login", "/assets/**", "/webjars/**", "/actuator/health")
                                .permitAll()
                                .anyRequest()
                                .authenticated())
                .requestCache(cache -> cache.requestCache(wantedPages))
                .formLogin(login -> login.loginPage("/login"))
                .exceptionHandling(failures ->
                        failures.authenticationEntryPoint((request, response, cause) -> askForLogin(request, response)))
                .headers(headers -> headers.contentSecurityPolicy(policy ->
                        policy.policyDirectives("default-src 'self'; form-action 'self'; frame-ancestors 'none'")))
                .build();
    }

    private static void askForToken(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        ProblemDetails.write(
                response,
                HttpStatus.UNAUTHORIZED,
                request.getHeader(HttpHeaders.AUTHORIZATION) == null
                        ? "This route needs the header Authorization: Bearer TOKEN."
                        : "The token is not known to this server, or was revoked.",
                List.of());
    }

    private static void turnStationAway(HttpServletResponse response) throws IOException {
        ProblemDetails.write(
                response,
                HttpStatus.FORBIDDEN,
                "A station's token reaches only that station's own sessions.",
                List.of());
    }

    private static void askForLogin(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getHeader("HX-Request") == null) {
            response.sendRedirect("/login");
        } else {
            // A part of a page that refreshes itself must not be replaced by the login form.
            response.setHeader("HX-Refresh", "true");
            response.setStatus(HttpStatus.UNAUTHORIZED.value());
        }
    }
}
