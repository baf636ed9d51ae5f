package org.stridelab.server.accounts;

import java.util.Optional;
import org.stridelab.protocols.files.Labelled;

/** What an account may do in the studies whose member it is. Each may do less than the one before it. */
public enum Role implements Labelled {
    ADMINISTRATOR("Reaches every study, manages the accounts, and reads the whole audit log."),
    EXPERIMENTER("Creates studies. Designs, schedules and runs those whose team they are in."),
    ANALYST("Reads and downloads their studies’ data. Changes nothing, and sees no contact details.");

    private final String description;

    Role(String description) {
        this.description = description;
    }

    static Optional<Role> named(String label) {
        return Labelled.find(values(), label);
    }

    public String description() {
        return description;
    }
}
