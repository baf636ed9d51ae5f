package org.stridelab.browser.page;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** Has the browser call for frames. Such a call is on none of the program's threads, and must never wait. */
public final class Frames {
    /** Takes a frame's time by the page's clock. */
    @JSFunctor
    public interface Maker extends JSObject {
        void make(double millis);
    }

    private Frames() {}

    /** At each refresh of the monitor. A hidden page has none, and gets a few frames a second, in which a trial can pause. */
    @JSBody(params = "maker", script = """
            function refresh(millis) {
                maker(millis);
                requestAnimationFrame(refresh);
            }
            function idle() {
                if (document.hidden) maker(performance.now());
            }
            requestAnimationFrame(refresh);
            document.addEventListener('visibilitychange', idle);
            setInterval(idle, 200);""")
    public static native void atEachRefresh(Maker maker);

    @JSBody(
            params = {"millis", "maker"},
            script = "setInterval(function() { maker(performance.now()); }, millis);")
    public static native void every(int millis, Maker maker);

    @JSBody(script = "return performance.now();")
    public static native double nowMillis();
}
