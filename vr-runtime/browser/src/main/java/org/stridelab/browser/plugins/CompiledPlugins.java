package org.stridelab.browser.plugins;

import org.stridelab.runtime.trial.Plugins;

/** The techniques and tasks that this build of the station has. */
public final class CompiledPlugins {

    private CompiledPlugins() {}

    public static Plugins all() {
        return Plugins.builtIn();
    }
}
