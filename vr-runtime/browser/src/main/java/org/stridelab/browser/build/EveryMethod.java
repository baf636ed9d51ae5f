package org.stridelab.browser.build;

import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodReader;

/**
 * Has TeaVM compile every method of the portable modules, so that a test finds each call which a browser lacks. By
 * itself TeaVM follows only what {@code main} calls, and would miss what only a plug-in uses.
 */
final class EveryMethod extends AbstractDependencyListener {

    /** The property that asks for this. */
    static final String ASKED = "stridelab.everyMethod";

    /** Only a server reads study files and guesses what is private. */
    private static final String PORTABLE = "org/stridelab/(runtime|protocols(?!/(study|privacy)/))/.*\\.class";

    @Override
    public void started(DependencyAgent agent) {
        Modules.files().keySet().stream()
                .filter(file -> file.matches(PORTABLE))
                .forEach(file -> link(agent, file.replaceFirst("\\.class$", "").replace('/', '.')));
    }

    private static void link(DependencyAgent agent, String name) {
        agent.linkClass(name).initClass(null);
        for (MethodReader method : agent.getClassSource().get(name).getMethods()) {
            if (!method.hasModifier(ElementModifier.ABSTRACT)) {
                agent.linkMethod(method.getReference()).use();
            }
        }
    }
}
