package org.stridelab.server.accounts;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.authentication.SavedRequestAwareAuthenticationSuccessHandler;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Reply;

/** The login form, and where a browser is sent when it logs in, fails to, logs out, or has no login. */
@Controller
class LoginReplies {
    /** The session's attribute that puts the name back into the form. */
    private static final String TYPED_NAME = "typedName";

    private static final int MAX_TYPED = 80;

    private final HttpSessionRequestCache wantedPages = new HttpSessionRequestCache();
    private final SavedRequestAwareAuthenticationSuccessHandler onward =
            new SavedRequestAwareAuthenticationSuccessHandler();
    private final LoginThrottle throttle;
    private final UnsentForms unsent;
    private final Audit audit;

    LoginReplies(LoginThrottle throttle, Audit audit, UnsentForms unsent) {
        this.unsent = unsent;
        this.throttle = throttle;
        this.audit = audit;
        wantedPages.setRequestMatcher(request -> request.getMethod().equals("GET")
                && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains("text/html"));
        onward.setRequestCache(wantedPages);
    }

    HttpSessionRequestCache wantedPages() {
        return wantedPages;
    }

    /** An address is kept in histories and bookmarks, so what it tells is shown only while that still holds. */
    @GetMapping("/login")
    String login(HttpServletRequest request, Reply reply) {
        String refusedName = (String) request.getSession().getAttribute(TYPED_NAME);
        if (refusedName != null
                && request.getParameter("wait") != null
                && throttle.mustWait(refusedName, Origin.of(request))) {
            reply.status(HttpStatus.TOO_MANY_REQUESTS);
            reply.response().setHeader(HttpHeaders.RETRY_AFTER, Long.toString(LoginThrottle.WAIT.toSeconds()));
            reply.with("refused", "wait");
        } else if (refusedName != null && request.getParameter("error") != null) {
            reply.with("refused", "error");
        }
        reply.with("username", refusedName)
                .with("loggedOut", request.getParameter("logout") != null && request.getUserPrincipal() == null);
        return "login";
    }

    void welcome(HttpServletRequest request, HttpServletResponse response, Authentication login)
            throws IOException, ServletException {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                ResponseCookie.from(Origin.COOKIE, throttle.remember(login.getName(), Origin.of(request)))
                        .path("/")
                        .maxAge(LoginThrottle.BROWSER_MEMORY)
                        .httpOnly(true)
                        .secure(request.isSecure())
                        .sameSite("Strict")
                        .build()
                        .toString());
        request.getSession().removeAttribute(TYPED_NAME);
        audit.recordLogin("Logged in", false, login.getName(), request.getRemoteAddr());
        Optional<UnsentForms.UnsentForm> carried = UnsentForms.carriedBy(request);
        if (carried.isPresent()) {
            unsent.show("unsent-form", Map.of("unsent", carried.get()), HttpStatus.OK, request, response);
        } else {
            onward.onAuthenticationSuccess(request, response, login);
        }
    }

    void turnAway(HttpServletRequest request, HttpServletResponse response, AuthenticationException why)
            throws IOException, ServletException {
        String typed = Objects.requireNonNullElse(request.getParameter("username"), "");
        request.getSession().setAttribute(TYPED_NAME, typed.length() > MAX_TYPED ? "" : typed);
        if (why instanceof LockedException) {
            // The page that follows is the 429, but a script may not follow the redirect.
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(LoginThrottle.WAIT.toSeconds()));
        }
        String reason = why instanceof LockedException ? "wait" : "error";
        Optional<UnsentForms.UnsentForm> carried = UnsentForms.carriedBy(request);
        if (carried.isPresent()) {
            unsent.show(
                    "login",
                    Map.of("unsent", carried.get(), "refused", reason, "username", typed),
                    HttpStatus.FORBIDDEN,
                    request,
                    response);
        } else {
            response.sendRedirect("/login?" + reason);
        }
    }

    void seeOff(HttpServletRequest request, HttpServletResponse response, @Nullable Authentication login)
            throws IOException {
        if (login != null) {
            audit.recordLogin("Logged out", false, login.getName(), request.getRemoteAddr());
        }
        response.sendRedirect("/login?logout");
    }

    void askForLogin(HttpServletRequest request, HttpServletResponse response, AuthenticationException why)
            throws IOException, ServletException {
        if (!keepPage(request, response)) {
            response.sendRedirect("/login");
        }
    }

    /** For a form whose CSRF token is not this login's. */
    void refuseOldPage(HttpServletRequest request, HttpServletResponse response, AccessDeniedException why)
            throws IOException, ServletException {
        if (request.getRequestURI().equals("/logout")
                && Viewer.of(request).name().isEmpty()) {
            seeOff(request, response, null);
        } else if (!keepPage(request, response)) {
            response.sendError(HttpStatus.FORBIDDEN.value());
        }
    }

    /** Answers in a way that loses nothing typed, if there is one. */
    private boolean keepPage(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getHeader("HX-Request") != null) {
            // A part of a page must not be replaced by the login form. console.js holds the refresh back if something
            // is typed.
            response.setHeader("HX-Refresh", "true");
            response.setStatus(HttpStatus.UNAUTHORIZED.value());
            return true;
        }
        if (UnsentForms.mayKeep(request)) {
            unsent.keep(request, response);
            return true;
        }
        return false;
    }
}
