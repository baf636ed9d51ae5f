package org.stridelab.browser.modes;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.stridelab.browser.page.Page;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Visit;
import org.stridelab.runtime.client.Transport;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Location;

/** The server's pages around a visitor's session: the forms within it, and the personal link before and after it. */
final class VisitPages {

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long RETRY_MILLIS = 500;
    private static final int POLL_MILLIS = 50;

    private final Visit visit;
    private final Page page;
    private final Transport transport;

    VisitPages(Visit visit, Page page, Transport transport) {
        this.visit = visit;
        this.page = page;
        this.transport = transport;
    }

    /** Waits until the server answers. */
    Visit.State state() throws InterruptedException {
        Optional<Visit.Standing> standing = ask();
        while (standing.isEmpty()) {
            Thread.sleep(RETRY_MILLIS);
            standing = ask();
        }
        return standing.get().state();
    }

    /** Shows the step's form as soon as the server has opened it, and returns soon after {@code leave} turns true. */
    void showForm(BooleanSupplier leave) throws InterruptedException {
        page.leaveVr();
        Optional<String> form = Optional.empty();
        while (!leave.getAsBoolean()) {
            if (form.isEmpty() || framed().isEmpty()) {
                // Also where the frame has only the browser's own page about a server that was away.
                form = openForm();
                form.filter(path -> !path.equals(framed())).ifPresent(page::showForm);
                Thread.sleep(RETRY_MILLIS);
            }
            Thread.sleep(POLL_MILLIS);
        }
        // A form leads straight on to one that follows it, which the participant may have begun by now.
        if (openForm().isEmpty()) {
            page.hideForm();
        }
    }

    /** In this page's place in the history, since going back to it would only come here again. */
    void goToLink() {
        Location.current().replace(visit.link());
    }

    private Optional<String> openForm() throws InterruptedException {
        return ask().map(Visit.Standing::form);
    }

    /** Empty if the server is away, or something else answers in its place. */
    private Optional<Visit.Standing> ask() throws InterruptedException {
        try {
            Transport.Reply<byte[]> reply = transport.send(Transport.Request.get(visit.standing()), PATIENCE);
            return Optional.of(Messages.read(reply.body(), Visit.Standing.class));
        } catch (IOException | MalformedMessageException e) {
            return Optional.empty();
        }
    }

    /** The path of the page in the frame; empty if that is an error's. */
    @JSBody(
            script = "var shown = document.getElementById('form').contentDocument;"
                    + "return shown && (shown.readyState !== 'complete' || shown.URL === 'about:blank' || shown.querySelector('main.guest'))"
                    + " ? shown.location.pathname : '';")
    private static native String framed();
}
