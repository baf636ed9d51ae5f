package org.stridelab.server.audit;

import java.time.Instant;
import org.stridelab.protocols.files.Labelled;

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
    enum Kind implements Labelled {
        CHANGE("Changes"),
        DOWNLOAD("Downloads"),
        LOGIN("Logins and logouts"),
        FAILED_LOGIN("Failed logins");

        private final String plural;

        Kind(String plural) {
            this.plural = plural;
        }

        public String plural() {
            return plural;
        }
    }

    enum Via implements Labelled {
        CONSOLE,
        TOKEN,
        PRIVATE_LINK
    }

    /** Whoever follows a private link has no user name, and their address is a contact detail, so it is not kept. */
    record Actor(String username, Via via, String address) {
        static final Actor GUEST = new Actor("", Via.PRIVATE_LINK, "");
    }
}
