package org.stridelab.launcher;

import java.util.concurrent.Callable;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;

/** A command of {@link Stridelab}. It returns its exit status. */
abstract class Subcommand implements Callable<Integer> {
    /** It is set before the command is called. */
    @SuppressWarnings("NullAway.Init")
    Terminal terminal;

    static void requireRange(String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new BadInputException(
                    option, "must be from " + Decimals.format(least) + " to " + Decimals.format(most));
        }
    }
}
