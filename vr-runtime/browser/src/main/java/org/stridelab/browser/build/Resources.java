package org.stridelab.browser.build;

import java.util.Collection;
import org.teavm.extension.spi.resources.DefaultResourcesPolicy;

/** Compiles the modules' descriptors, worlds, shaders and words into the program. */
public final class Resources extends DefaultResourcesPolicy {

    @Override
    public String[] supplyResources(Collection<? extends String> classes) {
        return Modules.files().keySet().stream()
                .filter(name -> !name.endsWith(".class") && !name.contains("/privacy/"))
                .toArray(String[]::new);
    }
}
