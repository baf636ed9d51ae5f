package org.stridelab.server.audit;

import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.stridelab.server.accounts.LoginEvent;

/** Logs who came, who went, and who was turned away. */
@Component
class LoginRecorder {
    private final AuditLog log;

    LoginRecorder(AuditLog log) {
        this.log = log;
    }

    @EventListener
    void record(LoginEvent event) {
        String what = switch (event.outcome()) {
            case LOGGED_IN -> "Logged in";
            case LOGGED_OUT -> "Logged out";
            case WRONG_PASSWORD -> "Gave a wrong password";
            case UNKNOWN_NAME -> "Tried to log in under a name that no account has";
            case DISABLED -> "Tried to log in while the account was disabled";
        };
        Entry.Kind kind = switch (event.outcome()) {
            case LOGGED_IN, LOGGED_OUT -> Entry.Kind.LOGIN;
            case WRONG_PASSWORD, UNKNOWN_NAME, DISABLED -> Entry.Kind.FAILED_LOGIN;
        };
        log.add(kind, new Entry.Actor(event.username(), Entry.Via.CONSOLE, event.address()), what, "", "");
    }
}
