package org.stridelab.server.accounts;

import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Refusal;

/** Before the server takes its first request, makes the account {@code admin}, or puts it back in charge if asked. */
@Component
record FirstAdministrator(
        Accounts accounts, Passwords passwords, LoginThrottle throttle, AdminAccess access, Credentials credentials) {
    @EventListener(Removals.Applied.class)
    void ensure() {
        Optional<Account> admin = accounts.find(AdminAccess.USERNAME);
        if (admin.isPresent()
                && !access.reset()
                && !accounts.passwordHash(admin.get()).equals(Passwords.NONE)) {
            return;
        }
        String password = access.password().isEmpty() ? Passwords.generate() : access.password();
        String hash = passwords.hash(password);
        if (admin.isPresent()) {
            credentials.reset(AdminAccess.USERNAME, hash);
            if (access.reset()) {
                accounts.changeRole(AdminAccess.USERNAME, Role.ADMINISTRATOR);
                accounts.setDisabled(AdminAccess.USERNAME, false);
                throttle.forgetAll();
            }
        } else {
            try {
                accounts.create(AdminAccess.USERNAME, Role.ADMINISTRATOR, hash);
            } catch (Refusal madeByAnotherServer) {
                return;
            }
        }
        if (access.password().isEmpty()) {
            access.onGeneratedPassword().accept(password);
        }
    }
}
