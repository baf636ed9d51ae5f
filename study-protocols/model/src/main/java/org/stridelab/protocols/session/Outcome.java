package org.stridelab.protocols.session;

import org.stridelab.protocols.files.Labelled;

/** How an attempt ended. */
public enum Outcome implements Labelled {
    COMPLETE,
    TIMED_OUT,
    STOPPED,
    /** The station or its equipment failed. */
    INTERRUPTED;

    /** Whether the session goes on; after the other outcomes it resumes with a new attempt. */
    public boolean finishesStep() {
        return this == COMPLETE || this == TIMED_OUT;
    }
}
