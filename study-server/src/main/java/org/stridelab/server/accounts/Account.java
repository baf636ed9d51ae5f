package org.stridelab.server.accounts;

import java.time.Instant;
import java.util.Locale;
import org.stridelab.protocols.files.Sha256;

/**
 * Somebody who can log in, unless they are disabled.
 *
 * @param generation rises whenever the account's logins are to end
 */
public record Account(String name, Role role, boolean disabled, int generation, Instant createdAt) {
    static final String COLUMNS = "a.username as name, a.role, a.disabled, a.generation, a.created_at as createdAt";

    /** A typed name as it is stored. Tablets begin with a capital, and end with a space. */
    static String tidy(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }

    static boolean isName(String text) {
        return text.matches("[a-z0-9][a-z0-9._@-]{0,39}");
    }

    /** Stands for the account in the list of removals. Without the database, the name cannot be guessed from it. */
    String key() {
        return Sha256.hex(name + " " + createdAt);
    }
}
