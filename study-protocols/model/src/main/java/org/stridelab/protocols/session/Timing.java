package org.stridelab.protocols.session;

import org.stridelab.protocols.files.Labelled;

/** When in the procedure a questionnaire is asked. */
public enum Timing implements Labelled {
    BEFORE,
    SESSION_START,
    /** In a condition, before its first measured trial. */
    PRE,
    /** In a trial, which only sickness ratings are. */
    DURING,
    /** In a condition, after a measured trial. */
    POST,
    BETWEEN,
    SESSION_END,
    AFTER;

    /** Whether later scores are compared with this one's. */
    public boolean isBaseline() {
        return this == BEFORE || this == SESSION_START || this == PRE;
    }
}
