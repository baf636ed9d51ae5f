package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.wire.Visit;
import org.stridelab.server.Api;

/**
 * A seed's station in Chromium: a simulated visitor's page, on IndexedDB and fetch. Its session is always said to be due,
 * and its store is never deleted, so that it meets the restore with its journals as a lab's station does.
 */
final class BrowserCampaignStation extends CampaignStation {

    /** The pages that the campaign's proxy serves itself are under this, and then the seed. */
    static final String PAGES = "/seed/";

    /** Playwright takes one call at a time. */
    private static final Object PLAYWRIGHT = new Object();

    private enum Ending {
        KILLED,
        AT_THE_LINK,
        FINISHED_BEFORE
    }

    private final UUID id = UUID.randomUUID();
    private final String pageOfTheLab;
    private volatile String study = "";
    private volatile boolean alive;
    private Tab blank;
    private int failedWrites;

    BrowserCampaignStation(
            FaultSchedule schedule, CampaignNetwork network, Path folder, Consumer<Fault> struck, String pageOfTheLab) {
        super(schedule, network, folder, struck);
        this.pageOfTheLab = pageOfTheLab;
    }

    @Override
    boolean isAlive(String token) {
        return alive && token.equals(token());
    }

    /** While its store is full, it uploads what the store lacks. */
    @Override
    void sends(byte[] upload) {
        written.addAll(RecordStream.readAll(upload));
    }

    void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Visit visit = new Visit("visit", study, participant, id, token(), true, path("link"), path("standing"));
        if (path.equals(visit.standing())) {
            CampaignFiles.answer(
                    exchange, "application/json", Messages.toBytes(new Visit.Standing(Visit.State.DUE, null)));
            return;
        }
        String page = pageOfTheLab.replaceFirst(
                "(id=\"station\">)[^<]*", "$1" + Matcher.quoteReplacement(Messages.toText(visit)));
        CampaignFiles.answer(
                exchange, "text/html", (path.equals(path("station")) ? page : "<p>").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    void run(URI proxy, String id) throws Exception {
        study = id;
        blank = call(() -> Tab.desktop(new Api(proxy)));
        try {
            act(() -> blank.open(path("blank")));
            super.run(proxy, id);
        } finally {
            act(blank::close);
        }
    }

    @Override
    boolean live(URI proxy, String id, FaultSchedule.Life fate) throws Exception {
        int handovers = network.handoversPastRestore();
        FailingDisk.Fate disk = fate.disk();
        Page page = call(() -> blank.page.context().newPage());
        failedWrites = 0;
        alive = true;
        act(() -> {
            page.addInitScript("(" + PageStore.script("failing-page.js")
                    + ")({fullAt: %d, fullFor: %d, killAt: %d, commits: %b})"
                            .formatted(disk.fullAt(), disk.fullFor(), disk.killAt(), disk.share() > 0.5));
            page.onConsoleMessage(message -> {
                if (!message.text().startsWith("Failed to load")) {
                    notices.add(message.text());
                }
            });
            page.navigate(proxy + path("station") + "#speed=" + (schedule.runsAhead() ? 1000 : 6));
        });
        Ending ending;
        for (ending = look(page); ending == null; ending = look(page)) {
            Thread.sleep(300);
        }
        act(page::close);
        alive = false;

        PageStore store = call(() -> PageStore.of(blank.page));
        written.read(store.writeTo(folder));
        assertThat(kept.read(folder)).as("IndexedDB tears nothing").isFalse();
        for (int i = 0; i < failedWrites; i++) {
            struck.accept(Fault.BROWSER_STORE_FULL);
        }
        if (ending == Ending.KILLED) {
            struck.accept(Fault.BROWSER_KILLED);
            kills++;
        }
        mayHaveRunAgain |= network.handoversPastRestore() > handovers;
        lostBothCopies |= failedWrites > 0 && !network.isPastRestore();
        return ending == Ending.FINISHED_BEFORE || (ending == Ending.AT_THE_LINK && isRestoreDue);
    }

    /** Null while this life goes on. */
    private Ending look(Page page) throws Exception {
        Map<?, ?> seen;
        try {
            seen = (Map<?, ?>) call(() -> page.evaluate("""
                    aheadS => {
                      fate.aheadMs = aheadS * 1000;
                      return {...fate, path: location.pathname, trouble: document.getElementById('trouble')?.textContent ?? ''};
                    }""", (int)
                    Math.round(Duration.between(Instant.now(), network.now()).toMillis() / 1000.0)));
        } catch (PlaywrightException leaving) {
            assertThat(leaving).hasMessageContaining("navigat");
            return null;
        }
        if (seen.get("path").equals(path("link"))) {
            return Ending.AT_THE_LINK;
        }
        failedWrites = (Integer) seen.get("failedWrites");
        if (seen.get("dead").equals(true)) {
            return Ending.KILLED;
        }
        if (seen.get("trouble").equals("")) {
            return null;
        }
        assertThat((String) seen.get("trouble")).contains("finished");
        PageStore store = call(() -> PageStore.of(blank.page));
        String restore = new String(store.files().getOrDefault("restore.json", new byte[0]), StandardCharsets.UTF_8);
        boolean caughtUp =
                isRestoreDue || (restore.contains('"' + network.restore() + '"') && !restore.contains(".journal"));
        return caughtUp && !store.hasPendingJournal() ? Ending.FINISHED_BEFORE : null;
    }

    private String path(String page) {
        return PAGES + schedule.seed() + "/" + page;
    }

    private static <T> T call(Callable<T> call) throws Exception {
        synchronized (PLAYWRIGHT) {
            return call.call();
        }
    }

    private static void act(Runnable action) {
        synchronized (PLAYWRIGHT) {
            action.run();
        }
    }
}
