package org.stridelab.server.audit;

import java.time.Instant;
import java.util.Locale;

/** A line of the log. What does not apply is empty text. */
record Entry(
        long id,
        Instant at,
        Kind kind,
        String username,
        Via via,
        String address,
        String what,
        String study,
        String participant) {
    enum Kind {
        CHANGE("Changes"),
        DOWNLOAD("Downloads"),
        LOGIN("Logins and logouts"),
        FAILED_LOGIN("Failed logins");

        private final String plural;

        Kind(String plural) {
            this.plural = plural;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public String plural() {
            return plural;
        }
    }

    enum Via {
        CONSOLE,
        TOKEN,
        PRIVATE_LINK;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Whoever follows a private link has no user name, and their address is a contact detail, so it is not kept. */
    record Actor(String username, Via via, String address) {
        static final Actor GUEST = new Actor("", Via.PRIVATE_LINK, "");
    }
}
