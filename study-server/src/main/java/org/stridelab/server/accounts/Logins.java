package org.stridelab.server.accounts;

import java.util.Objects;
import java.util.Optional;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.stereotype.Service;
import org.stridelab.server.web.Audit;

/** Checks a name and a password. Every refusal looks the same from outside, except that one must wait. */
@Service
record Logins(Accounts accounts, Passwords passwords, LoginThrottle throttle, Audit audit)
        implements AuthenticationProvider {
    @Override
    public boolean supports(Class<?> authentication) {
        return UsernamePasswordAuthenticationToken.class.isAssignableFrom(authentication);
    }

    @Override
    public Authentication authenticate(Authentication attempt) {
        return Login.of(check(Account.tidy(attempt.getName()), String.valueOf(attempt.getCredentials()), (Origin)
                Objects.requireNonNull(attempt.getDetails())));
    }

    /** Throws {@link LockedException} while the attempt must wait, and {@link BadCredentialsException} if it fails. */
    Account check(String name, String password, Origin origin) {
        if (throttle.mustWait(name, origin)) {
            throw tooMany();
        }
        Optional<Account> account = accounts.find(name);
        boolean matches = passwords.matches(password, account.map(accounts::passwordHash));
        boolean right = matches && !account.orElseThrow().disabled();
        if (!throttle.settle(name, origin, right)) {
            throw tooMany();
        }
        if (right) {
            return account.orElseThrow();
        }
        String why = matches ? "Tried to log in while the account was disabled" : "Gave a wrong password";
        String what = account.isPresent() ? why : "Tried to log in under a name that no account has";
        audit.recordLogin(what, true, account.map(Account::name).orElse(""), origin.address());
        throw new BadCredentialsException("wrong name or password");
    }

    private static LockedException tooMany() {
        return new LockedException("too many wrong passwords");
    }
}
