package org.stridelab.browser.build;

import org.teavm.extension.spi.reflection.SimpleReflectionPolicy;

/** What reflection reaches in a browser: the constructors that JBullet's pools call. */
public final class Reflection extends SimpleReflectionPolicy {

    @Override
    protected void setup() {
        selectClasses(inPackage("com.bulletphysics", true).or(inPackage("javax.vecmath")))
                .reflectableMethods(withParameterCount(0).and(named("<init>")));
    }
}
