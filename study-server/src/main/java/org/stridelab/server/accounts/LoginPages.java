package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Reply;

/** The login form, and the page on which people change their own password. */
@Controller
class LoginPages {

    private final Logins logins;
    private final Passwords passwords;
    private final Credentials credentials;
    private final LoginThrottle throttle;

    LoginPages(Logins logins, Passwords passwords, Credentials credentials, LoginThrottle throttle) {
        this.throttle = throttle;

        this.logins = logins;
        this.passwords = passwords;
        this.credentials = credentials;
    }

    /** An address is kept in histories and bookmarks, so what it tells is shown only while that still holds. */
    @GetMapping("/login")
    String login(HttpServletRequest request, Reply reply) {
        String refusedName = (String) request.getSession().getAttribute(LoginReplies.TYPED_NAME);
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

    @GetMapping("/account")
    String own() {
        return "own-account";
    }

    @PostMapping("/account/password")
    String changePassword(
            @RequestParam(defaultValue = "") String current,
            @RequestParam(defaultValue = "") String password,
            @RequestParam(defaultValue = "") String again,
            @RequestParam(defaultValue = "false") boolean keepTokens,
            Reply reply,
            HttpServletRequest request) {
        String name = Viewer.of(request).name();
        Map<String, String> errors = new HashMap<>();
        try {
            logins.check(name, current, Origin.of(request));
        } catch (LockedException e) {
            errors.put("current", "There were too many wrong passwords. Wait a minute, then try again.");
        } catch (BadCredentialsException e) {
            errors.put("current", "This is not your present password.");
        }
        Passwords.objection(password, name).ifPresent(objection -> errors.put("password", objection));
        if (!again.equals(password)) {
            errors.put("again", "This differs from the new password above.");
        }
        if (!errors.isEmpty()) {
            reply.errors(errors).with("keepTokens", keepTokens);
            return own();
        }
        stayLoggedIn(credentials.change(name, passwords.hash(password), keepTokens), request, reply.response());
        reply.notice("Your password is changed, and your other browsers are logged out."
                + (keepTokens ? "" : " Any API tokens and calendar feed of yours no longer work."));
        return "redirect:/account";
    }

    /** Under a new session id, so that a copy of the old cookie is logged out with the rest. */
    private static void stayLoggedIn(Account account, HttpServletRequest request, HttpServletResponse response) {
        request.changeSessionId();
        SecurityContext context = SecurityContextHolder.createEmptyContext();
        context.setAuthentication(Login.of(account));
        new HttpSessionSecurityContextRepository().saveContext(context, request, response);
    }
}
