package org.stridelab.launcher;

import java.util.concurrent.Callable;

/** A command of {@link Stridelab}. It returns its exit status. */
abstract class Subcommand implements Callable<Integer> {
    /** It is set before the command is called. */
    @SuppressWarnings("NullAway.Init")
    Terminal terminal;
}
