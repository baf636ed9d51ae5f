package org.stridelab.browser.build;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;
import org.teavm.callgraph.CallGraphNode;
import org.teavm.callgraph.CallSite;
import org.teavm.dependency.DependencyInfo;
import org.teavm.model.MethodReference;

/**
 * Proves that no frame and no tick can wait. TeaVM makes a coroutine of every method that might, and cannot tell one
 * call of {@code forEach} from another: a single lambda that waits in there would slow down the whole program.
 */
final class Waiting {

    private static final Pattern WAITS =
            Pattern.compile("java\\.lang\\.(Object\\.waitImpl|Thread\\.sleep)|.*\\.JSPromiseHelper\\.await");
    private static final Pattern MUST_NOT = Pattern.compile(
            "java\\.(?!lang\\.(Object|Thread)[.$]|util\\.concurrent\\.TimeUnit\\.).*|.*\\.(FrameLoop\\.frame|Simulation\\.step)");

    private Waiting() {}

    /** Throws a {@link CannotCompileException} with the chain of calls. */
    static void check(DependencyInfo program) {
        Map<MethodReference, String> chains = new HashMap<>();
        program.getReachableMethods().stream()
                .filter(method -> WAITS.matcher(nameOf(method)).matches())
                .forEach(method -> chains.put(method, nameOf(method)));
        Queue<MethodReference> due = new ArrayDeque<>(chains.keySet());
        for (MethodReference method = due.poll(); method != null; method = due.poll()) {
            if (MUST_NOT.matcher(nameOf(method)).matches()) {
                throw new CannotCompileException("In a browser, this must never wait: " + chains.get(method));
            }
            for (CallSite site : program.getCallGraph().getNode(method).getCallerCallSites()) {
                for (CallGraphNode caller : site.getCallers()) {
                    String chain = nameOf(caller.getMethod()) + "\n    calls " + chains.get(method);
                    // The scheduler, which is what runs every wait, is no caller of one.
                    if (!nameOf(caller.getMethod()).startsWith("org.teavm.runtime.Fiber")
                            && chains.putIfAbsent(caller.getMethod(), chain) == null) {
                        due.add(caller.getMethod());
                    }
                }
            }
        }
    }

    private static String nameOf(MethodReference method) {
        return method.getClassName() + "." + method.getName();
    }
}
