package org.stridelab.browser.check;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.browser.plugins.CompiledPlugins;
import org.stridelab.protocols.messages.Messages;
import org.teavm.jso.JSBody;

/** The mode in which {@code bench browser} has recordings replayed. It answers with the event {@code stationchecked}. */
public final class Check {

    /** Each recording is a stream of records. It is timed in the given number of further runs. */
    public record Page(String mode, List<byte[]> recordings, int timedRuns) {}

    public record Answer(List<Replayed> attempts) {}

    private Check() {}

    public static void run(Page page) throws InterruptedException {
        List<Replayed> attempts = new ArrayList<>();
        for (byte[] recording : page.recordings()) {
            attempts.addAll(Replayed.of(recording, CompiledPlugins.all(), page.timedRuns()));
            // Else the browser takes the page for one that hangs.
            Thread.sleep(1);
        }
        answer(Messages.toText(new Answer(attempts)));
    }

    @JSBody(params = "json", script = "dispatchEvent(new CustomEvent('stationchecked', {detail: json}));")
    private static native void answer(String json);
}
