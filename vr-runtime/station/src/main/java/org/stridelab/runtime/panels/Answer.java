package org.stridelab.runtime.panels;

import java.util.Locale;

/** A button on a panel. */
public enum Answer {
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
        return "button." + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
