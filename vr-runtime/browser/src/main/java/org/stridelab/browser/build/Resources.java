package org.stridelab.browser.build;

import java.util.Collection;
import java.util.stream.Stream;
import org.teavm.extension.spi.resources.DefaultResourcesPolicy;

/** Compiles the modules' descriptors, worlds, shaders and words, and the plug-ins' files, into the program. */
public final class Resources extends DefaultResourcesPolicy {

    @Override
    public String[] supplyResources(Collection<? extends String> classes) {
        Stream<String> own = Modules.files().keySet().stream()
                .filter(name -> !name.endsWith(".class") && !name.contains("/privacy/"));
        return Stream.concat(
                        own,
                        PluginCalls.among(environment()::property).plugins().stream()
                                .flatMap(plugin -> plugin.resources().stream()))
                .toArray(String[]::new);
    }
}
