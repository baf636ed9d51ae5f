package org.stridelab.protocols.session;

import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Wording;

/** Real, pilot and simulated participants are counterbalanced, shown and exported apart. */
public enum Cohort implements Labelled {
    REAL("P"),
    PILOT("PILOT"),
    SIMULATED("SIM");

    private final String codePrefix;

    Cohort(String codePrefix) {
        this.codePrefix = codePrefix;
    }

    public static Cohort named(String label) {
        return Labelled.find(values(), label)
                .orElseThrow(() -> new BadInputException(
                        "cohort", "must be real, pilot or simulated, not " + Wording.quote(label)));
    }

    /** The code that is generated for this number, such as P07. */
    public String generatedCode(int number) {
        return codePrefix + (number < 10 ? "0" : "") + number;
    }

    /** Simulated input belongs in the simulated cohort, and nothing else does. */
    public boolean admits(String inputSource) {
        return inputSource.equals(TrialOpening.SIMULATED) == (this == SIMULATED);
    }
}
