package org.stridelab.server.accounts;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.logout.SecurityContextLogoutHandler;
import org.springframework.web.filter.OncePerRequestFilter;

/** Reads a login's account anew for each request, and ends a login that a new password or disabling has outdated. */
final class LoginFilter extends OncePerRequestFilter {
    private final Accounts accounts;

    LoginFilter(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        if (authentication != null && authentication.getPrincipal() instanceof Login login) {
            accounts.find(login.name())
                    .filter(account -> !account.disabled() && account.generation() == login.generation())
                    .ifPresentOrElse(
                            account -> accounts.viewer(account).attachTo(request),
                            () -> new SecurityContextLogoutHandler().logout(request, response, authentication));
        }
        chain.doFilter(request, response);
    }
}
