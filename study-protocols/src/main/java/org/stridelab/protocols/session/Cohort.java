package org.stridelab.protocols.session;

import java.util.Locale;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;

/** Real, pilot and simulated participants are counterbalanced, shown and exported apart. */
public enum Cohort {
    REAL,
    PILOT,
    SIMULATED;

    public static Cohort named(String label) {
        return Stream.of(values())
                .filter(cohort -> cohort.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "cohort", "must be real, pilot or simulated, not " + Wording.quote(label)));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
