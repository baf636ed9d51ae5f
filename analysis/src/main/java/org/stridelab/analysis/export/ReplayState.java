package org.stridelab.analysis.export;

import org.stridelab.protocols.files.Labelled;

/** Whether the results of an attempt that a visitor sent have been found to follow from its inputs. */
public enum ReplayState implements Labelled {
    /** It came from one of the lab's own stations. */
    NOT_NEEDED,
    PENDING,
    VERIFIED,
    /** The server cannot run it, as with a plug-in, so it waits for {@code verify}. */
    UNVERIFIED,
    FAILED;

    public static ReplayState named(String label) {
        return Labelled.find(values(), label).orElseThrow(() -> new IllegalArgumentException("No replay is " + label));
    }

    @Override
    public String label() {
        return this == NOT_NEEDED ? "" : Labelled.super.label();
    }

    public boolean isBelieved() {
        return this == NOT_NEEDED || this == VERIFIED;
    }
}
