package org.stridelab.analysis.export;

import java.util.Locale;

/** How far a participant got, whether or not they have left since. */
public enum Reached {
    ENROLLED,
    STARTED,
    FINISHED,
    /** Of somebody who was erased before this was kept. */
    UNKNOWN;

    public static Reached named(String label) {
        return label.isEmpty() ? UNKNOWN : valueOf(label.toUpperCase(Locale.ROOT));
    }

    public boolean hasStarted() {
        return this == STARTED || this == FINISHED;
    }

    /** As in the tables. */
    public String label() {
        return this == UNKNOWN ? "" : name().toLowerCase(Locale.ROOT);
    }
}
