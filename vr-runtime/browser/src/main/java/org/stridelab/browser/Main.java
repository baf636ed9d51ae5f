package org.stridelab.browser;

import java.io.IOException;
import org.stridelab.browser.check.Check;
import org.stridelab.browser.modes.Lab;
import org.stridelab.browser.modes.Replays;
import org.stridelab.browser.modes.Trying;
import org.stridelab.browser.modes.Visiting;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Preview;
import org.stridelab.protocols.wire.Replaying;
import org.stridelab.protocols.wire.Visit;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExceptions;
import org.teavm.jso.JSObject;
import org.teavm.jso.dom.html.HTMLDocument;

/** Where {@code loader.js} starts the program. The page's element {@code station} says in JSON what it is for. */
public final class Main {
    private record Purpose(String mode) {}

    private Main() {}

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> fail(failure));
        try {
            run(HTMLDocument.current().getElementById("station").getTextContent());
        } catch (RuntimeException | Error | IOException | InterruptedException failure) {
            fail(failure);
        }
    }

    private static void run(String json) throws IOException, InterruptedException {
        String mode = Messages.read(json, Purpose.class).mode();
        switch (mode) {
            case "check" -> Check.run(Messages.read(json, Check.Page.class));
            case "lab" -> Lab.run(Messages.read(json, Lab.Task.class));
            case "visit" -> Visiting.run(Messages.read(json, Visit.class));
            case Preview.TRY -> Trying.run(Messages.read(json, Preview.class));
            case Preview.WATCH -> Replays.watch(Messages.read(json, Preview.class));
            case "replay" -> Replays.replay(Messages.read(json, Replaying.class));
            default -> throw new IllegalArgumentException("There is no mode " + mode);
        }
    }

    private static void fail(Throwable failure) {
        log(failure.toString(), JSExceptions.getJSException(failure));
        showFailure(failure.getMessage() == null ? failure.toString() : failure.getMessage());
    }

    @JSBody(
            params = {"what", "error"},
            script = "console.error(what, error && error.stack);")
    private static native void log(String what, JSObject error);

    @JSBody(params = "reason", script = "dispatchEvent(new CustomEvent('stationfailed', {detail: reason}));")
    private static native void showFailure(String reason);
}
