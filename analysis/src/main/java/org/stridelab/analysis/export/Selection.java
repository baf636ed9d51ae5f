package org.stridelab.analysis.export;

import org.jspecify.annotations.Nullable;

/** Why a complete attempt at a measured trial counts, or does not. */
public enum Selection {
    /** It is the last complete one, or the experimenter chose it over a later one. Every other kind of attempt has this too. */
    USUAL(""),
    /** It reached the server after its session had moved to another station, and the experimenter let it count. */
    ADMITTED(""),
    REPEATED("other-attempt"),
    LATE("arrived-late"),
    /** It would have counted, but the experimenter chose another attempt. */
    PASSED_OVER("passed-over-by-hand"),
    /** The experimenter let no attempt count. */
    DROPPED("dropped-by-hand");

    private final String cause;

    Selection(String cause) {
        this.cause = cause;
    }

    /**
     * For an attempt by its number.
     *
     * @param repeated whether a later attempt is complete too, and was not late
     * @param chosen the attempt that the experimenter chose, or 0 for none; null if they made no choice
     */
    public static Selection of(int attempt, boolean late, boolean repeated, @Nullable Integer chosen) {
        if (chosen != null && chosen == attempt) {
            return late ? ADMITTED : USUAL;
        }
        if (late) {
            return LATE;
        }
        if (chosen != null && chosen == 0) {
            return DROPPED;
        }
        return repeated ? REPEATED : chosen == null ? USUAL : PASSED_OVER;
    }

    public boolean counts() {
        return cause.isEmpty();
    }

    /** As in the table of exclusions. */
    public String cause() {
        return cause;
    }

    /** Only the experimenter can have a complete trial run again. */
    public boolean isSetAsideByHand() {
        return !counts() && this != LATE;
    }
}
