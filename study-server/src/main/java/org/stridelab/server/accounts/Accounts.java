package org.stridelab.server.accounts;

import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;

/** Looks accounts up for the login, and makes the administrator's before the server takes its first request. */
@Service
class Accounts implements UserDetailsService, InitializingBean {
    private static final int MOST_PASSWORD_BYTES = 72;

    private final AccountRepository accounts;
    private final PasswordEncoder encoder;
    private final AdminAccess access;
    private final Clock clock;

    Accounts(AccountRepository accounts, PasswordEncoder encoder, AdminAccess access, Clock clock) {
        this.accounts = accounts;
        this.encoder = encoder;
        this.access = access;
        this.clock = clock;
    }

    @Override
    public void afterPropertiesSet() {
        Optional<Account> admin = accounts.findById(AdminAccess.USERNAME);
        if (admin.isPresent() && !access.reset()) {
            return;
        }
        String password = access.password().isEmpty() ? Secrets.generate(16) : access.password();
        if (password.getBytes(StandardCharsets.UTF_8).length > MOST_PASSWORD_BYTES) {
            throw new IllegalArgumentException("a password has at most " + MOST_PASSWORD_BYTES + " bytes");
        }
        String hash = Objects.requireNonNull(encoder.encode(password));
        accounts.save(admin.map(known -> known.withPasswordHash(hash))
                .orElseGet(() -> new Account(AdminAccess.USERNAME, hash, clock.instant())));
        if (access.password().isEmpty()) {
            access.announce(password);
        }
    }

    @Override
    public UserDetails loadUserByUsername(String username) {
        return accounts.findById(username.replace("\0", ""))
                .map(account -> User.withUsername(account.username())
                        .password(account.passwordHash())
                        .build())
                .orElseThrow(() -> new UsernameNotFoundException(username));
    }
}
