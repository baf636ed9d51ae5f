package org.stridelab.browser.plugins;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.task.Plugin;
import org.stridelab.runtime.trial.Plugins;

/** The techniques and tasks that this build of the station has. The compiler's {@code PluginCalls} writes two of the methods. */
public final class CompiledPlugins {

    private final Map<String, Plugins.Maker> makers = new TreeMap<>();
    private Catalogue catalogue = Catalogue.builtIn();

    private CompiledPlugins() {}

    public static Plugins all() {
        CompiledPlugins found = new CompiledPlugins();
        found.addEach();
        return new Plugins(found.catalogue, found.makers);
    }

    /** Calls {@link #add} for each plug-in. */
    void addEach() {}

    void add(String name, String sha256, String descriptor) {
        catalogue = catalogue.withPlugin(name, descriptor.getBytes(StandardCharsets.UTF_8));
        makers.put(name, new Plugins.Maker(sha256, from -> make(name, from)));
    }

    /** Calls the constructor of the plug-in with this name. */
    @SuppressWarnings("DoNotCallSuggester")
    static Plugin make(String name, Object from) {
        throw new IllegalStateException("No plug-in was compiled in");
    }
}
