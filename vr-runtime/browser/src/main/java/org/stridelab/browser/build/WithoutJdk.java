package org.stridelab.browser.build;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Hides the JDK's class files. TeaVM would else compile those that its own library lacks, so a build would depend on
 * the JDK at hand, and hold code that is under the JDK's licence.
 */
final class WithoutJdk extends ClassLoader {

    WithoutJdk(ClassLoader parent) {
        super(parent);
    }

    @Override
    public @Nullable URL getResource(String name) {
        return isOfTheJdk(name) ? null : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return isOfTheJdk(name) ? Collections.emptyEnumeration() : super.getResources(name);
    }

    private static boolean isOfTheJdk(String name) {
        return getPlatformClassLoader().getResource(name) != null;
    }
}
