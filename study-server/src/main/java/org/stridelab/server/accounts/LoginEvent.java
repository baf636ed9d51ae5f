package org.stridelab.server.accounts;

/**
 * Somebody came, went, or was turned away.
 *
 * @param username empty unless it is an account's, since what else is typed there may be a password
 */
public record LoginEvent(Outcome outcome, String username, String address) {
    public enum Outcome {
        LOGGED_IN,
        LOGGED_OUT,
        WRONG_PASSWORD,
        UNKNOWN_NAME,
        DISABLED
    }
}
