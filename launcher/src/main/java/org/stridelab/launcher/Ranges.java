package org.stridelab.launcher;

import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;

/** Checks the numbers that options take. */
final class Ranges {
    private Ranges() {}

    static void require(String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new BadInputException(
                    option, "must be from " + Decimals.format(least) + " to " + Decimals.format(most));
        }
    }
}
