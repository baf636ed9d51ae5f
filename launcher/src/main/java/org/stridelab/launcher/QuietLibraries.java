package org.stridelab.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;

/** Keeps POI's remarks on a workbook out of a command's results. Logback finds this when it is first used. */
public final class QuietLibraries extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        loggers.getLogger("org.apache.poi").setLevel(Level.OFF);
        return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
}
