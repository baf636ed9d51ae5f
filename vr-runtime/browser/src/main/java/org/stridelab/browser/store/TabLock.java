package org.stridelab.browser.store;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** A Web Lock, which a page holds until it is closed, reloaded or killed. */
final class TabLock {

    @JSFunctor
    private interface Signal extends JSObject {
        void give();
    }

    /** After a reload, the page that went before takes a moment to let go. */
    private static final long GRACE_NANOS = 1_000_000_000L;

    private volatile boolean held;
    private volatile boolean refused;

    private TabLock() {}

    /** Waits for the lock, and tells {@code waiting} once if another tab has it. False if the browser gives no locks. */
    static boolean take(String name, Runnable waiting) throws InterruptedException {
        TabLock lock = new TabLock();
        request(name, () -> lock.held = true, () -> lock.refused = true);
        long start = System.nanoTime();
        boolean told = false;
        while (!lock.held && !lock.refused) {
            if (!told && System.nanoTime() - start > GRACE_NANOS) {
                told = true;
                waiting.run();
            }
            Thread.sleep(told ? 200 : 10);
        }
        return lock.held;
    }

    /** A page that comes back from the browser's history may have been overtaken by another, so it starts afresh. */
    @JSBody(
            params = {"name", "granted", "refused"},
            script = "addEventListener('pageshow', function(event) { if (event.persisted) location.reload(); });"
                    + "if (!navigator.locks) { refused(); return; }"
                    + "navigator.locks.request(name, function() { granted(); return new Promise(function() {}); })"
                    + ".then(null, function() { refused(); });")
    private static native void request(String name, Signal granted, Signal refused);
}
