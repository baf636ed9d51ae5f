package org.stridelab.runtime.panels;

import org.stridelab.protocols.files.Labelled;

/** A button on a panel. */
public enum Answer implements Labelled {
    CONTINUE,
    NEXT,
    BACK,
    START,
    RESUME,
    /** Asks whether to stop. It stands apart, on the left. */
    STOP,
    STOP_NOW,
    GO_BACK,
    MEASURE,
    AGAIN,
    SHORTER,
    TALLER,
    SKIP,
    CONFIRM,
    /** Not a button of the row, but one of a question's keys. */
    KEY;

    String phrase() {
        return "button." + label();
    }
}
